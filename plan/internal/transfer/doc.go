// Package transfer owns the ways in which a whole plan or list comes and goes: snapshots, export, import, fork
// and paste.
package transfer
