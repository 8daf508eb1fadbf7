// Package edit owns the user's edits: it resolves each to operations, and words its result.
package edit
