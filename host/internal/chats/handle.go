package chats

// Handle lets a public type pass its Chats to another package of this module, and to nobody else. The type
// embeds it under an unexported name.
type Handle struct{ chats *Chats }

// Handle wraps c.
func (c *Chats) Handle() Handle { return Handle{c} }

func (h Handle) unwrap() *Chats { return h.chats }

// Of gives the Chats of a type that embeds a Handle.
func Of(holder interface{ unwrap() *Chats }) *Chats { return holder.unwrap() }
