import createClient, { type Middleware } from "openapi-fetch";

import { t } from "../i18n/language";
import type { paths } from "./schema";
import type { Problem } from "./types";

export const API = "/api/v1";

/** The server's refusal, or with status 0, its silence. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly problem: Partial<Problem>,
  ) {
    super(problem.detail ?? t(`The server answered HTTP ${status}.`, `服务器返回 HTTP ${status}。`));
  }
}

export function needs(error: unknown, step: Problem["needs"]) {
  return error instanceof Refusal && error.problem.needs === step;
}

export function hasStatus(error: unknown, status: number) {
  return error instanceof Refusal && error.status === status;
}

/** For what a person asked for. */
export const api = createClient<paths>({ baseUrl: API });
/** For refreshes and the like, which must not keep an idle sign-in alive. */
export const background = createClient<paths>({ baseUrl: API, headers: { "X-Background": "1" } });
export type Client = typeof api;

export function intercept(middleware: Middleware) {
  api.use(middleware);
  background.use(middleware);
}

/** Gives a call's data, or throws a Refusal. */
export async function call<Data>(pending: Promise<{ data?: Data; error?: unknown; response: Response }>) {
  const { data, error, response } = await pending.catch(() => {
    throw new Refusal(0, {
      detail: t("The server did not answer. Check your connection.", "服务器没有响应，请检查网络。"),
    });
  });
  if (response.status === 401 && !response.url.endsWith("/session")) {
    throw new Refusal(401, {
      detail: t(
        "Your sign-in had ended, so that was not done. Try it again.",
        "登录已过期，操作未执行，请重试。",
      ),
    });
  }
  if (!response.ok) throw new Refusal(response.status, typeof error === "object" && error ? error : {});
  return data as Data;
}

/** The options of a call whose path holds an id. */
export const byId = (id: number) => ({ params: { path: { id } } });
export const byName = (name: string) => ({ params: { path: { name } } });

/** The options of a call whose body is a file. */
export const fileBody = (file: File) => ({
  body: "",
  bodySerializer: () => file,
  headers: { "Content-Type": file.type || "application/octet-stream" },
});
