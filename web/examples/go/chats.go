package main

import (
	_ "embed"
	"errors"
	"html/template"
	"log"
	"net/http"

	"github.com/jackc/pgx/v5"

	"github.com/chatplan/chatplan/host/server"
)

//go:embed index.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// user gives the id of the user who is signed in, or "".
func (a *app) user(r *http.Request) (id string, err error) {
	for _, session := range r.CookiesNamed("session") {
		err = a.pool.QueryRow(r.Context(), `SELECT user_id FROM sessions WHERE id = $1`, session.Value).Scan(&id)
	}
	if errors.Is(err, pgx.ErrNoRows) {
		return "", nil
	}
	return id, err
}

// roles lets a chat's owner edit its plan, and nobody else see it.
func (a *app) roles(r *http.Request, chatID string) ([]server.Role, error) {
	user, err := a.user(r)
	if user == "" || err != nil {
		return nil, err
	}
	var owns bool
	err = a.pool.QueryRow(r.Context(), `SELECT EXISTS (SELECT FROM chats WHERE id = $1 AND user_id = $2)`, chatID, user).Scan(&owns)
	if !owns || err != nil {
		return nil, err
	}
	return []server.Role{server.User, server.Steer}, nil
}

func (a *app) showPage(w http.ResponseWriter, r *http.Request) {
	user, err := a.user(r)
	if err == nil && user == "" {
		err = server.ErrDenied
	}
	if err == nil {
		err = page.Execute(w, user)
	}
	report(w, err)
}

// deleteChat takes the plan first, so that a failure leaves a chat which can be deleted again.
func (a *app) deleteChat(w http.ResponseWriter, r *http.Request) {
	chatID := r.PathValue("id")
	_, err := a.server.Open(r, chatID)
	if err == nil {
		err = a.plans.Delete(r.Context(), chatID)
	}
	if err == nil {
		_, err = a.pool.Exec(r.Context(), `DELETE FROM chats WHERE id = $1`, chatID)
	}
	report(w, err)
}

// report keeps a failure's own words for the log, since a driver's name the database.
func report(w http.ResponseWriter, err error) {
	switch {
	case errors.Is(err, server.ErrDenied):
		http.Error(w, "Not yours.", http.StatusForbidden)
	case err != nil:
		log.Print(err)
		http.Error(w, "Try again.", http.StatusServiceUnavailable)
	}
}
