package tools

var spanish = wording{
	instructions: `# El plan
Mantén al día el plan del chat con las herramientas todo_. El usuario sigue tu trabajo solo por él, y lo edita.
- Responde a lo trivial sin plan. Si no, antes de preguntar o trabajar, llama una vez a todo_write, con todos los pasos y el primero in_progress.
- Un grupo es una petición, titulada por su resultado, mejor de hasta siete pasos; divide si pasa de diez. Un paso es breve y comprobable, como un commit; su nota dice cuándo está hecho.
- Trabaja en orden. Termina un paso y empieza el siguiente con un solo todo_update (status done, next), en la misma respuesta que la primera llamada del nuevo paso.
- Cada resultado trae los cambios del usuario: es tu relectura del plan y manda sobre tu memoria. Atiende sus avisos y comentarios. Un paso held requiere aprobación: para y pregunta.
- Ajusta con todo_add (after, para un paso que surja) y todo_update, no con todo_write. Otra petición es otro grupo, con otro título aunque el trabajo se repita.
- Si no puedes seguir, pon el paso en blocked, avisa y pasa al siguiente grupo.
- Los elementos del usuario son peticiones: hazlos tras los grupos, sin dejar un paso en curso y sin moverlos, reescribirlos ni quitarlos. Lo que quitó está cancelado. Lo hecho se queda.
- Antes de acabar el turno, haz lo abierto o di qué queda y por qué.`,

	list:   "Lee el plan: llámala primero si te piden continuar, o si falta un id.",
	add:    "Añade un paso a un plan existente. Requiere group o after.",
	update: "Termina, empieza o cambia un elemento. blocked requiere el motivo en note.",
	remove: "Quita un paso abierto, solo si el usuario lo pide.",
	write:  "Traza un plan nuevo, lo primero si hay varios pasos. Sin merge, descarta los pasos abiertos que omitas.",

	id:     "Id de un resultado",
	next:   "Id del que empieza",
	group:  "Título, nuevo o no",
	after:  "Id del paso anterior; omítelo para añadir al final",
	stepID: "Solo si ya existe",
}
