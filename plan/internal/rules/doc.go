// Package rules owns the tree of groups and items, and is the only package that can write a node.
//
// [Tree.Submit] and [Tree.ApplySynced] hold every change, made here or synced, to the rules on ownership, progress,
// removal and limits. [Tree.Raw] is the one way past them, for a load and a rebase.
package rules
