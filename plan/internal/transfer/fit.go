package transfer

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// fit brings an item that was written for no limits within ours (X8). The end of a long title leads the
// note, and a long note keeps the lines that fit. One whose first line does not is left to be refused.
func fit(item *record.Content, where string, dropped *leftOut) {
	item.Tidy()
	if text.Longer(item.Title, record.MaxTitle) {
		end := titleEnd(item.Title)
		item.Title, item.Note = text.Trim(item.Title[:end]), text.Note(item.Title[end:]+"\n"+item.Note)
	}
	if !text.Longer(item.Note, record.MaxNote) {
		return
	}
	if end := strings.LastIndexByte(text.Head(item.Note, record.MaxNote+1), '\n'); end >= 0 {
		item.Note = text.Trim(item.Note[:end])
		dropped.add("the end of the note at " + where)
	}
}

// titleEnd gives the end of a long title's first sentence, else of its last word that fits, else the limit.
func titleEnd(title string) int {
	fits := text.Head(title, record.MaxTitle)
	for i, r := range fits {
		switch r {
		case '。', '！', '？':
			return i + len("。")
		case '.', '!', '?':
			if title[i+1] == ' ' && endsSentence(title[:i]) {
				return i + 1
			}
		}
	}
	if space := strings.LastIndexByte(title[:len(fits)+1], ' '); space > 0 {
		return space
	}
	return len(fits)
}

// endsSentence reports whether a full stop after this text ends one, as that in "2.1. Sand it" does not.
func endsSentence(before string) bool {
	return strings.Trim(before, "0123456789.") != "" && !strings.HasSuffix(before, "e.g") && !strings.HasSuffix(before, "i.e")
}
