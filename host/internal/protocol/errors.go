package protocol

// Error is a failure to run a command, as opposed to a refusal. Its message holds no plan text, and
// may be shown to the caller.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// The codes of an Error that the caller caused.
const (
	Invalid          = "invalid_argument"
	Unauthorized     = "unauthorized"
	Expired          = "expired"
	Forbidden        = "forbidden"
	NotFound         = "not_found"
	MethodNotAllowed = "method_not_allowed"
	Limit            = "limit"
	UpgradeRequired  = "upgrade_required"
)

// The codes of any other. The engine gives the first three, and storage the rest.
const (
	Engine      = "engine"
	Damaged     = "damaged"
	Outdated    = "outdated"
	Quota       = "quota"
	Overloaded  = "overloaded"
	Unavailable = "unavailable"
)

// Failure is how every server tells a client of an Error.
type Failure struct {
	Code string
	// Status is for a request, and Close for a socket.
	Status, Close int
	// Reason stands in for an error's own message, where that may quote too much or need not fit.
	Reason string
	// Private says that the error's own message may quote the app's systems.
	Private bool
	// Lasting says that asking again at once is of no use, although the status says that the server failed.
	Lasting bool
}

// Failures is the one table of errors. The package's copy is generated from it, so each cell must be a literal
// or a constant.
var Failures = []Failure{
	{Code: Invalid, Status: 400, Close: 4400, Reason: "The frame cannot be read."},
	{Code: Unauthorized, Status: 401, Close: 4401, Reason: "The token was refused."},
	{Code: Expired, Status: 401, Close: 4408, Reason: "The token has expired."},
	{Code: Forbidden, Status: 403, Close: 4403, Reason: "The caller lacks a role that this needs."},
	{Code: NotFound, Status: 404, Close: 1011, Reason: "There is no such route."},
	{Code: MethodNotAllowed, Status: 405, Close: 1011, Reason: "The route does not take this method."},
	{Code: Outdated, Status: 409, Close: 4426, Reason: "The frame or the plan is of another version than the server.", Lasting: true},
	{Code: Limit, Status: 413, Close: 1009, Reason: "The frame is too large."},
	{Code: UpgradeRequired, Status: 426, Close: 1011, Reason: "The route is a WebSocket."},
	{Code: Damaged, Status: 500, Close: 4500, Reason: "The plan is damaged on the server.", Lasting: true},
	{Code: Engine, Status: 500, Close: 1011, Reason: "The server's engine failed.", Private: true, Lasting: true},
	{Code: Overloaded, Status: 503, Close: 1011, Reason: "The server is overloaded.", Lasting: true},
	{Code: Unavailable, Status: 503, Close: 1011, Reason: "The plan could not be reached. Try again.", Private: true},
	{Code: Quota, Status: 507, Close: 1011, Reason: "The server's disk is full. Nothing was changed.", Private: true, Lasting: true},
}

// FailureOf takes a code that the table lacks for Unavailable.
func FailureOf(code string) Failure {
	for _, failure := range Failures {
		if failure.Code == code {
			return failure
		}
	}
	return FailureOf(Unavailable)
}

// ErrorOf gives the error of a code, in the table's words.
func ErrorOf(code string) *Error { return &Error{code, FailureOf(code).Reason} }
