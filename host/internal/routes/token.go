package routes

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

const (
	minSecret = 32
	// audience is this server's name in the claim aud. A token need not have that claim.
	audience = "chatplan"
	// leeway is how far the signer's clock may be ahead. The expiry has none, since a socket closes at it.
	leeway = time.Minute
)

// errExpired is the one refusal that a fresh token from the same signer mends.
var errExpired = errors.New("token has expired")

// Grant is what a token allows.
type Grant struct {
	Chat    string
	Roles   []string
	Expires time.Time
}

// claims are left unread until the signature has been checked. Any other claim is ignored, whatever it holds.
type claims struct {
	jwt.Claims `json:"-"` // Never called, since Verify does the validating.

	Chat      json.RawMessage `json:"chat"`
	Roles     json.RawMessage `json:"roles"`
	Expires   json.RawMessage `json:"exp"`
	NotBefore json.RawMessage `json:"nbf"`
	Audience  json.RawMessage `json:"aud"`
}

// Key signs and checks the HS256 JWTs that each open one chat. It is safe for concurrent use.
type Key struct {
	secret []byte
	parser *jwt.Parser
}

// NewKey refuses a secret short enough to guess.
func NewKey(secret string) (*Key, error) {
	if len(secret) < minSecret {
		return nil, errors.New("CHATPLAN_SECRET must hold at least 32 bytes")
	}
	parser := jwt.NewParser(jwt.WithValidMethods([]string{"HS256"}), jwt.WithoutClaimsValidation())
	return &Key{secret: []byte(secret), parser: parser}, nil
}

// Sign makes a token.
func (k *Key) Sign(grant Grant) (string, error) {
	c := jwt.MapClaims{"chat": grant.Chat, "roles": grant.Roles, "exp": grant.Expires.Unix()}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, c).SignedString(k.secret)
}

// Verify returns what a token allows. Its error names the cause, begins with "token", and repeats nothing
// that the token holds.
func (k *Key) Verify(text string) (Grant, error) {
	var c claims
	parsed, err := k.parser.ParseWithClaims(text, &c, func(*jwt.Token) (any, error) { return k.secret, nil })
	switch {
	case err == nil:
		return c.grant(time.Now())
	case parsed == nil || errors.Is(err, jwt.ErrTokenMalformed):
		return Grant{}, errors.New("token is not a JWT")
	case parsed.Method != jwt.SigningMethodHS256:
		return Grant{}, errors.New("token's algorithm is not HS256")
	}
	return Grant{}, errors.New("token was not signed with this server's secret")
}

func (c *claims) grant(now time.Time) (Grant, error) {
	var grant Grant
	var expires, notBefore *jwt.NumericDate
	var audiences jwt.ClaimStrings
	switch {
	case c.Audience != nil && (!readClaim(c.Audience, &audiences) || !slices.Contains(audiences, audience)):
		return Grant{}, errors.New("token is for somebody else: its claim aud does not name " + audience)
	case !readClaim(c.Expires, &expires):
		return Grant{}, errors.New("token's claim exp is not a number of seconds")
	case expires == nil:
		return Grant{}, errors.New("token has no expiry, the claim exp")
	case !now.Before(expires.Time):
		return Grant{}, errExpired
	case !readClaim(c.NotBefore, &notBefore):
		return Grant{}, errors.New("token's claim nbf is not a number of seconds")
	case notBefore != nil && notBefore.After(now.Add(leeway)):
		return Grant{}, errors.New("token is not valid yet: its claim nbf is over a minute ahead of this server's clock")
	case !readClaim(c.Chat, &grant.Chat):
		return Grant{}, errors.New("token's claim chat is not a string")
	case !readClaim(c.Roles, &grant.Roles):
		return Grant{}, errors.New("token's claim roles is not a list of strings")
	}
	grant.Roles, grant.Expires = protocol.KnownRoles(grant.Roles), expires.Time
	return grant, nil
}

// readClaim leaves the target alone if the claim is absent.
func readClaim(claim json.RawMessage, target any) bool {
	return claim == nil || json.Unmarshal(claim, target) == nil
}
