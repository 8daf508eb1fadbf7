package tools

// wording is all that differs between languages. Names, keys and statuses are never translated. It goes
// with every request to a model, so a thing is said once: in the instructions, or where it is used.
type wording struct {
	instructions                     string
	list, add, update, remove, write string
	id, next, group, after, stepID   string
}

type tool struct {
	name, description string
	parameters        schema
}

func catalogue(w wording) []tool {
	status := optional("status", oneOf("pending", "in_progress", "done"))
	title, note := required("title", text("")), optional("note", text(""))
	step := object(title, status, note, optional("id", text(w.stepID)))
	group := object(title, required("todos", listOf(step)))
	return []tool{
		{"todo_list", w.list, object(status)},
		{"todo_add", w.add, object(title, optional("group", text(w.group)), optional("after", text(w.after)), status, note)},
		{"todo_update", w.update, object(
			required("id", text(w.id)),
			optional("status", oneOf("pending", "in_progress", "done", "blocked", "skipped")),
			optional("next", text(w.next)),
			optional("title", text("")),
			note,
		)},
		{"todo_remove", w.remove, object(required("id", text(w.id)))},
		{"todo_write", w.write, object(required("groups", listOf(group)), optional("merge", flag()))},
	}
}
