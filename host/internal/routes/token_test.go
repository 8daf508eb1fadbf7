package routes

import (
	"errors"
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

func TestVerify(t *testing.T) {
	key, _ := NewKey(secret)
	later, earlier := time.Now().Add(time.Hour).Unix(), time.Now().Add(-time.Hour).Unix()
	sign := func(method jwt.SigningMethod, with any, claims jwt.MapClaims) string {
		signed, err := jwt.NewWithClaims(method, claims).SignedString(with)
		if err != nil {
			t.Fatal(err)
		}
		return signed
	}
	good := jwt.MapClaims{"chat": "c", "roles": []string{"admin", "user"}, "exp": later}
	hs256, right, wrong := jwt.SigningMethodHS256, []byte(secret), []byte(secret+"!")

	grant, err := key.Verify(sign(hs256, right, good))
	if want := (Grant{"c", []string{protocol.RoleUser}, time.Unix(later, 0)}); err != nil || !reflect.DeepEqual(grant, want) {
		t.Errorf("got %+v, %v", grant, err)
	}
	if _, err := key.Verify(sign(hs256, right, jwt.MapClaims{"exp": earlier})); !errors.Is(err, errExpired) {
		t.Errorf("an expired token gave %v", err)
	}
	with := func(name string, value any) string {
		changed := maps.Clone(good)
		changed[name] = value
		return sign(hs256, right, changed)
	}
	for _, signed := range []string{
		with("nbf", time.Now().Add(50*time.Second).Unix()), with("nbf", nil), with("sub", 42), with("iat", 0),
		with("aud", "chatplan"), with("aud", []string{"billing", "chatplan"}),
		with("iat", later),
		with("iat", "today"), with("jti", 1), with("iss", map[string]any{}), with("exp", float64(later)+0.5),
	} {
		if _, err := key.Verify(signed); err != nil {
			t.Errorf("%s gave %v", signed, err)
		}
	}
	for signed, cause := range map[string]string{
		sign(hs256, wrong, good):                                                  "secret",
		sign(hs256, wrong, jwt.MapClaims{"exp": earlier}):                         "secret",
		sign(jwt.SigningMethodHS512, right, good):                                 "algorithm",
		sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, good):       "algorithm",
		sign(hs256, right, jwt.MapClaims{"chat": "c", "roles": []string{"user"}}): "no expiry",
		with("exp", "tomorrow"):                                                   "exp is not",
		with("nbf", later):                                                        "not valid yet",
		with("nbf", true):                                                         "nbf is not",
		with("aud", "billing"):                                                    "somebody else",
		with("aud", []string{}):                                                   "somebody else",
		with("aud", 7):                                                            "somebody else",
		with("chat", 7):                                                           "chat is not",
		with("roles", "user"):                                                     "roles is not",
		"hello":                                                                   "not a JWT",
		"a.b.c":                                                                   "not a JWT",
	} {
		if _, err := key.Verify(signed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}
