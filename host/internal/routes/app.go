package routes

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

// App is a program that decides the roles itself, usually from a cookie.
type App struct {
	// Authorize gives the caller's roles, or an error that the caller must not see.
	Authorize func(r *http.Request, chat string) ([]string, error)
	// Origins are the other origins whose pages may ask, as a browser writes them.
	Origins []string
	// SocketLifetime is how long one answer of Authorize keeps a socket open.
	SocketLifetime time.Duration
}

// ForApp serves what a page needs, under any prefix.
func ForApp(app App, chats Backend) http.Handler {
	return &handler{gate: app, routes: pageRoutes, anyPrefix: true, chats: chats}
}

// CheckOrigins finds an entry that no browser would send, and that would so match nothing.
func CheckOrigins(origins []string) error {
	for _, origin := range origins {
		address, err := url.Parse(origin)
		if err != nil || address.Host == "" || strings.Contains(origin, "*") || origin != strings.ToLower(address.Scheme+"://"+address.Host) {
			return errors.New(strconv.Quote(origin) + " is not an origin, such as https://app.example.com, in lower case and with no path")
		}
	}
	return nil
}

// RolesOf is for a request to one of the app's own routes. One from another origin has none, unless it is a
// GET, as a link from another site is.
func (a App) RolesOf(r *http.Request, chat string) ([]string, error) {
	if r.Method != http.MethodGet && !a.admits(r) {
		return nil, nil
	}
	return a.Authorize(r, chat)
}

// admits reports whether a request comes from the app's own pages, or from no page at all.
func (a App) admits(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return slices.Contains(a.Origins, origin) || isSameOrigin(r.Header.Get("Sec-Fetch-Site"), origin, r.Host)
}

// checkOrigin keeps a stranger's page from using the user's cookies. http.CrossOriginProtection would pass
// a socket's upgrade, which is a GET.
func (a App) checkOrigin(x *exchange) *failure {
	x.w.Header().Add("Vary", "Origin")
	if !a.admits(x.r) {
		return fail(protocol.Forbidden, "The request comes from an origin that the app has not listed.")
	}
	if origin := x.header("Origin"); slices.Contains(a.Origins, origin) {
		x.w.Header().Set("Access-Control-Allow-Origin", origin)
		x.w.Header().Set("Access-Control-Allow-Credentials", "true")
	}
	return nil
}

func isSameOrigin(site, origin, host string) bool {
	switch {
	case site != "":
		return site == "same-origin" || site == "none"
	case origin == "":
		return true
	}
	address, err := url.Parse(origin)
	return err == nil && address.Host != "" && strings.EqualFold(address.Host, host)
}

func (a App) grant(x *exchange) (Grant, *failure) {
	roles, err := a.Authorize(x.r, x.chat)
	if err != nil {
		return Grant{}, fail(protocol.Unavailable, "The app could not tell who is asking. Try again.")
	}
	if roles = protocol.KnownRoles(roles); len(roles) == 0 {
		return Grant{}, fail(protocol.Forbidden, "The app gives this caller no role in this chat.")
	}
	return Grant{Chat: x.chat, Roles: roles, Expires: time.Now().Add(a.SocketLifetime)}, nil
}

func (App) lacks(role string) string {
	return "The app does not give this caller the role " + role + "."
}
