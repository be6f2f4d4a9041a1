import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { API, api, background, call, needs } from "../api/client";
import { expired, myName, signedIn } from "../api/session";
import { labels, t } from "../i18n/language";
import { go, route, withQuery } from "../shell/route";
import { Notice, Sentence } from "../ui/basics";
import { Form, Input, type Values } from "../ui/forms";
import { Entrance } from "./Entrance";
import { CurrentPassword, NameField } from "./fields";

const FAILURES = {
  link: ["That link has been used or has expired.", "该链接已使用或已过期。"],
  expired: ["The sign-in took too long. Try again.", "登录超时，请重试。"],
  provider: ["The identity provider did not confirm who you are.", "身份提供方未能确认你的身份。"],
  no_role: ["None of your groups has a role here. Ask an admin.", "你所在的组没有对应角色，请联系管理员。"],
  name_taken: ["Someone here already has your name. Ask an admin.", "已有同名成员，请联系管理员。"],
  disabled: ["Your account is disabled. Ask an admin.", "你的账号已停用，请联系管理员。"],
} as const;
const failureText = labels(FAILURES);

export function SignIn() {
  const [ways, setWays] = useState<{ needed: boolean; oidc: string | null }>();
  const [needsCode, setNeedsCode] = useState(false);
  const fields = useRef<HTMLDivElement>(null);
  // Without an answer, the password form is still worth showing.
  useEffect(() => void call(background.GET("/setup")).then(setWays, () => null), []);
  useLayoutEffect(() => {
    [...(fields.current?.querySelectorAll("input") ?? [])].find((input) => !input.value)?.focus();
  }, [needsCode]);

  async function submit(value: Values) {
    const body = {
      name: value("name"),
      password: value("password"),
      code: value("code").trim() || undefined,
    };
    try {
      signedIn(await call(api.POST("/session", { body })));
    } catch (error) {
      if (needsCode || !needs(error, "code")) throw error;
      setNeedsCode(true);
    }
  }

  const { path, parts, query } = route.value;
  const failed = query.get("failed") ?? "";
  if (ways?.needed) {
    return (
      <Entrance title={t("Create the first admin", "创建第一位管理员")}>
        <p>
          <Sentence
            text={t(
              "Open the one-time link that `countersign serve` printed when it started.",
              "请打开 `countersign serve` 启动时输出的一次性链接。",
            )}
          />
        </p>
      </Entrance>
    );
  }
  return (
    <Entrance
      title={expired.value ? t("Sign in again", "重新登录") : t("Sign in", "登录")}
      hint={
        expired.value
          ? t("Your sign-in has ended. What you typed is kept.", "登录已过期，你输入的内容仍会保留。")
          : undefined
      }
    >
      {failed && (
        <Notice tone="bad">{failureText(Object.hasOwn(FAILURES, failed) ? failed : "provider")}</Notice>
      )}
      <Form submit={t("Sign in", "登录")} onSubmit={submit}>
        <div class="stack" ref={fields}>
          <NameField initial={myName.value} />
          <CurrentPassword />
          {needsCode && (
            <Input
              label={t("Code", "验证码")}
              hint={t(
                "From your authenticator app, or a recovery code.",
                "来自身份验证器应用，也可使用恢复码。",
              )}
              name="code"
              autocomplete="one-time-code"
              required
            />
          )}
        </div>
      </Form>
      {ways?.oidc && (
        <a class="button" href={withQuery(`${API}/oidc/start`, { next: parts[0] === "sign-in" ? "" : path })}>
          {t(`Sign in with ${ways.oidc}`, `通过 ${ways.oidc} 登录`)}
        </a>
      )}
    </Entrance>
  );
}

export function SignInByLink({ secret }: { secret: string }) {
  useEffect(() => {
    history.replaceState(null, "", "#/");
    call(api.POST("/session", { body: { link: secret } })).then(
      (session) => {
        signedIn(session);
        go("/", "replaceState");
      },
      () => go("/sign-in?failed=link", "replaceState"),
    );
  }, [secret]);
  return <Entrance title={t("Signing in…", "正在登录…")} />;
}
