// Package record owns what is stored and sent: nodes and their fields, operations, the head, results and
// refusals, the tables that hold records while a command runs, and the versions of the formats.
//
// It knows what shape each of them may have, and nothing of what may be done to a plan.
package record
