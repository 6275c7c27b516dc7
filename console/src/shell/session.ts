import { ApiError, answer, api, type Schemas, sendCsrfToken } from "../api/client";
import { queries, refresh, SESSION } from "../api/queries";

export async function readSession(): Promise<Schemas["Session"] | null> {
  try {
    return adopt(await answer(api.GET("/v1/session")));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    sendCsrfToken("");
    return null;
  }
}

export async function signIn(body: Schemas["SignIn"]) {
  const session = await answer(api.POST("/v1/session", { body }));
  await queries.cancelQueries({ queryKey: SESSION });
  queries.setQueryData(SESSION, adopt(session));
}

export async function signOut() {
  await api.DELETE("/v1/session");
  await queries.cancelQueries();
  sendCsrfToken("");
  forget();
  queries.setQueryData(SESSION, null);
}

let last: Schemas["Session"] | undefined;

/** The session whose pages are open, even if it has ended by itself. Signing out closes them. */
export const lastSession = () => last;

function adopt(session: Schemas["Session"]) {
  sendCsrfToken(session.csrf_token);
  if (last && last.user_id !== session.user_id) forget();
  else if (last && last.csrf_token !== session.csrf_token) refresh();
  last = session;
  return session;
}

/** Nothing that one person read is left for the next. */
function forget() {
  last = undefined;
  sessionStorage.clear();
  queries.removeQueries({ predicate: (query) => query.queryKey[0] !== SESSION[0] });
}
