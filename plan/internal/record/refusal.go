package record

import "github.com/chatplan/chatplan/plan/internal/json"

// The codes of a refusal that is the caller's to mend.
const (
	CodeUnknownTool    = "unknown_tool"
	CodeInvalid        = "invalid_argument"
	CodeNotFound       = "not_found"
	CodeUserLane       = "user_lane"
	CodeAgentStep      = "agent_step"
	CodeHistory        = "done_is_history"
	CodeRemoved        = "removed_by_user"
	CodeLimit          = "limit"
	CodeExists         = "exists"
	CodeForbidden      = "forbidden"
	CodePinned         = "pinned"
	CodeNeedsApproval  = "needs_approval"
	CodeTaken          = "taken"
	CodeLastCallFailed = "last_call_failed"
	CodeCheckFailed    = "check_failed"
	// CodePlanChanged is only for an edit that arrives by sync.
	CodePlanChanged = "plan_changed"
)

// These two are faults of data rather than of a caller. Hosts raise them as errors.
const (
	CodeOutdated = "outdated"
	CodeDamaged  = "damaged"
)

// Refusal says which rule a command broke. Field names the argument at fault, if one is.
type Refusal struct{ Code, Message, Field string }

// Fields reads and writes the refusal.
func (r *Refusal) Fields(c *json.Codec) {
	c.Text("code", &r.Code)
	c.Text("message", &r.Message)
	c.Text("field", &r.Field)
}

// Refuse makes a refusal.
func Refuse(code, message string) *Refusal { return &Refusal{Code: code, Message: message} }

// RefuseField makes a refusal of one argument.
func RefuseField(code, field, message string) *Refusal { return &Refusal{code, message, field} }

// Damaged is the refusal of stored records that make no plan.
func Damaged(cause string) *Refusal {
	return Refuse(CodeDamaged, "The stored plan is damaged: "+cause+". It was left as it is.")
}

// First gives the first refusal, if there is one.
func First(refusals ...*Refusal) *Refusal {
	for _, refusal := range refusals {
		if refusal != nil {
			return refusal
		}
	}
	return nil
}
