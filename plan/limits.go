package plan

import "github.com/chatplan/chatplan/plan/internal/record"

// Past one of these a command is refused with the code "limit". Nothing is ever cut short.
const (
	MaxTitle  = record.MaxTitle  // 500 code points
	MaxNote   = record.MaxNote   // 4,000 code points
	MaxName   = record.MaxName   // 64 code points in an agent's name
	MaxLinks  = record.MaxLinks  // 20 on one item
	MaxURL    = record.MaxURL    // 2,000 code points
	MaxChatID = 256              // code points; the host checks it, since a Plan does not know its chat
	MaxCall   = record.MaxCall   // 1 MiB of arguments
	MaxDepth  = record.MaxDepth  // 32 levels of JSON
	MaxItems  = record.MaxItems  // 10,000 in one plan
	MaxText   = record.MaxText   // 4 MiB of titles and notes in one plan
	MaxImport = record.MaxImport // 16 MiB of a file
	MaxFrame  = record.MaxFrame  // 6 MiB of a sync frame from a client
	MaxStored = record.MaxStored // 16 MiB in all the records that a server keeps of a chat, which forgets to stay below
)
