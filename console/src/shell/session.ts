import { ApiError, answer, api, type Schemas, sendCsrfToken } from "../api/client";
import { queries, SESSION } from "../api/queries";

export async function readSession(): Promise<Schemas["Session"] | null> {
  try {
    const session = await answer(api.GET("/v1/session"));
    sendCsrfToken(session.csrf_token);
    return session;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

export async function signIn(body: Schemas["SignIn"]) {
  const session = await answer(api.POST("/v1/session", { body }));
  sendCsrfToken(session.csrf_token);
  await become(session);
}

export async function signOut() {
  await api.DELETE("/v1/session");
  await become(null);
}

/** Nothing that one person read is left for the next. */
async function become(session: Schemas["Session"] | null) {
  await queries.cancelQueries();
  queries.removeQueries({ predicate: (query) => query.queryKey[0] !== SESSION[0] });
  queries.setQueryData(SESSION, session);
}
