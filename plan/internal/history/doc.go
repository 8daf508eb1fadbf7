// Package history owns the agent's memory of a plan: checkpoints and rewinding to them, remembered calls,
// and what it has yet to hear of the user's edits. All of it belongs to one replica, and never syncs.
package history
