// Package replicate owns sync: the frames, a client's rebase, a server's side, and what each role may send.
package replicate
