// What the scripted model does in most stories: it calls one of the app's two tools, or ends.

export const DEPLOY = { name: "deploy" };
export const SEARCH = { name: "search" };
export const DONE = { text: "Done." };
