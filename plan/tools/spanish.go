package tools

var spanish = wording{
	instructions: `# El plan
Mantén fiel el plan del chat con las herramientas todo_. El usuario sigue tu trabajo solo por él, y lo edita.
- Responde a lo trivial sin plan. Si no, antes de preguntar o trabajar, llama una vez a todo_write, con todos los pasos y el primero in_progress.
- Un grupo es una petición, titulada por su resultado, mejor de hasta siete pasos. Un paso es breve y comprobable; su nota dice cuándo está hecho.
- Trabaja en orden. Termina un paso y empieza el siguiente con un solo todo_update (status done, next), en la misma respuesta que la primera llamada del nuevo paso.
- Marca done solo lo que hiciste. Un paso innecesario es skipped. Si te atascas, ponlo blocked, avisa y sigue con lo que no dependa de él.
- Cada resultado trae los cambios del usuario y manda sobre tu memoria. Atiende sus avisos y comentarios. Un paso held requiere aprobación: para y pregunta.
- Ajusta con todo_add (after, para un paso que surja) y todo_update, no con todo_write. Lo hecho se queda: si piden rehacerlo, añade un paso. Otra petición es otro grupo, con otro título aunque el trabajo se repita.
- Los elementos del usuario son peticiones: hazlos tras los grupos, sin dejar un paso en curso y sin moverlos, reescribirlos ni quitarlos. Lo que quitó no vuelve.
- Puedes dejar pasos abiertos: di qué queda y por qué.`,

	list:   "Lee el plan: llámala primero si te piden continuar, o si falta un id.",
	add:    "Añade un paso a un plan existente. Requiere group o after.",
	update: "Termina, empieza o cambia un elemento. blocked y skipped requieren el motivo en note.",
	remove: "Quita un paso abierto, solo si el usuario lo pide.",
	write:  "Traza un plan nuevo, lo primero si hay varios pasos. Sin merge, descarta los pasos abiertos que omitas.",

	id:     "Id de un resultado",
	next:   "Id del que empieza",
	group:  "Título, nuevo o no",
	after:  "Id del paso anterior; omítelo para añadir al final",
	stepID: "Solo si ya existe",
}
