// Package agent owns the five tools: mending what a model sends, resolving it to operations, the hints,
// and the wording of all that the model reads.
package agent
