package host

// Activity is what a chat's agent is doing, for whoever shows the plan. It is no part of the plan.
type Activity string

// Waiting means that the agent needs the user.
const (
	Idle    Activity = "idle"
	Working Activity = "working"
	Waiting Activity = "waiting"
)

// SetActivity holds until it is set again. Anything but Working and Waiting is Idle.
//
// Pages that sync see it, through a store.Shared also those on other processes. If this process ends,
// they see Working for at most 30 seconds more, and Waiting for a day.
func (p *Plan) SetActivity(activity Activity) {
	if activity != Working && activity != Waiting {
		activity = Idle
	}
	p.plans.keeper.Set(p.chat, p.agent, string(activity))
}

// Activity is Working if SetActivity says so for any of the chat's agents in this process, else Waiting
// likewise, else Idle.
func (p *Plan) Activity() Activity { return Activity(p.plans.keeper.Activity(p.chat)) }
