package protocol

import (
	"strconv"
	"unicode/utf8"
)

const maxAgentName = 64

// CheckChat says why id cannot name a chat, or returns nil.
func CheckChat(id string) *Error {
	switch {
	case id == "" || id == "." || id == "..":
		return &Error{Invalid, `A chat id cannot be empty, "." or "..".`}
	case !utf8.ValidString(id):
		return &Error{Invalid, "A chat id must be UTF-8."}
	case utf8.RuneCountInString(id) > MaxChatID:
		return &Error{Limit, "A chat id holds at most " + strconv.Itoa(MaxChatID) + " characters."}
	}
	return nil
}

// CheckAgent says why name cannot be an agent's, or returns nil.
func CheckAgent(name string) *Error {
	if name == "" || !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxAgentName {
		return &Error{Invalid, "An agent's name holds 1 to " + strconv.Itoa(maxAgentName) + " characters of UTF-8."}
	}
	return nil
}
