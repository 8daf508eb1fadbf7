package conformance

import "github.com/chatplan/chatplan/plan"

// Command gives the call as package plan takes it.
func (c Call) Command() plan.Command {
	command := plan.Call(c.Name, c.Args)
	if c.By != "agent" {
		command = method(c.By+" "+c.Name, c.Arguments())
	}
	command.CallID, command.Agent = c.CallID, c.As
	return command
}

func method(name string, args Arguments) plan.Command {
	var note string
	if args.Note != nil {
		note = *args.Note
	}
	begin := plan.BeginTurn
	if args.Review {
		begin = plan.BeginReview
	}
	command, known := map[string]plan.Command{
		"user add":           plan.Add(args.Title, note),
		"user paste":         plan.Paste(args.Text),
		"user update":        plan.Update(args.ID, args.Edit),
		"user move":          plan.Move(args.ID, args.Before),
		"user remove":        plan.Remove(args.ID),
		"user restore":       plan.Restore(args.ID),
		"user clearFinished": plan.ClearFinished(),
		"steer rename":       plan.Rename(args.ID, args.Title),
		"steer insert":       plan.Insert(args.Title, args.After),
		"steer move":         plan.Reorder(args.ID, args.Before),
		"steer comment":      plan.Comment(args.ID, args.Text),
		"steer sendBack":     plan.SendBack(args.ID, args.Text),
		"steer hold":         plan.Hold(args.ID),
		"steer approve":      plan.Approve(args.ID),
		"host beginTurn":     begin(args.Key),
		"host checkpoint":    plan.Checkpoint(args.Key),
		"host rewind":        plan.Rewind(args.Key),
		"host news":          plan.News(),
		"host mayWork":       plan.MayWork(),
		"host release":       plan.Release(),
		"host attach":        plan.Attach(plan.Link{Title: args.Title, URL: args.URL}, args.To),
	}[name]
	if !known {
		panic("no command for " + name)
	}
	return command
}

// Store keeps an outcome's records, by key.
func Store(records map[string]string, out plan.Outcome) {
	for _, key := range out.Delete {
		delete(records, key)
	}
	for _, record := range out.Put {
		records[record.Key] = record.Value
	}
}
