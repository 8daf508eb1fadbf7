package record

// FrameWeight is how much a frame carries of operations or nodes. With the log and the rest, that makes about 1 MB.
// Hosts such as Vercel take no more than 4.5.
const FrameWeight = 700 << 10

// Weight is about the size of the node's JSON, and at least half of it. n may be nil.
func (n *Node) Weight() int {
	if n == nil {
		return 0
	}
	return 200 + 15*len(n.Replaces) + len(n.Rank) + n.TextSize() + len(n.Unknown)
}

// WeightOf adds up the weights of nodes.
func WeightOf(nodes []*Node) (weight int) {
	for _, n := range nodes {
		weight += n.Weight()
	}
	return weight
}

// Weight is the same for an operation, its group aside.
func (o *Op) Weight() int {
	weight := 100 + len(o.Title) + len(o.Name) + len(o.URL) + len(o.Work) + len(o.Tool) + o.Record.Weight() + 40*len(o.Saw)
	if o.Note != nil {
		weight += len(*o.Note)
	}
	return weight
}

// FittingOps counts the operations at the start of the change that fit in one frame, which is at least one.
func (ch *Change) FittingOps() int {
	weight := len(ch.Log)
	for i, o := range ch.Ops {
		weight += o.Weight()
		if i == 0 || !Same(o.Group, ch.Ops[i-1].Group) {
			weight += o.Group.Weight()
		}
		if i > 0 && weight > FrameWeight {
			return i
		}
	}
	return len(ch.Ops)
}
