import { useState } from "preact/hooks";
import { encode } from "uqr";

import { api, call } from "../api/client";
import { checkSession, signOut } from "../api/session";
import { t } from "../i18n/language";
import { Button } from "../ui/basics";
import { Copyable } from "../ui/Copyable";
import { showDialog } from "../ui/dialogs";
import { Form, Input, type Values } from "../ui/forms";
import { attempt } from "../ui/toasts";
import { Entrance } from "./Entrance";
import { CurrentPassword } from "./fields";

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("QR code", "二维码")}>
      <path d={squares.join("")} />
    </svg>
  );
}

export function TotpSetup() {
  const [begun, setBegun] = useState<{ secret: string; uri: string }>();

  async function begin(value: Values) {
    setBegun(await call(api.POST("/account/totp", { body: { password: value("password") } })));
  }

  async function finish(value: Values) {
    const done = await call(api.PUT("/account/totp", { body: { code: value("code").replaceAll(" ", "") } }));
    await checkSession();
    showDialog(
      t("Keep these recovery codes", "请保存恢复码"),
      <div class="stack">
        <p>
          {t(
            "Each signs you in once if you lose your phone. They are not shown again.",
            "手机丢失时，每个恢复码可登录一次。它们不会再次显示。",
          )}
        </p>
        <Copyable text={done.recovery_codes.join("\n")} />
      </div>,
    );
  }

  if (!begun) {
    return (
      <Form key="password" submit={t("Continue", "继续")} onSubmit={begin}>
        <CurrentPassword />
      </Form>
    );
  }
  return (
    <Form submit={t("Turn on", "开启")} onSubmit={finish}>
      <p>
        {t(
          "Scan this with an authenticator app, or type the key into it.",
          "用身份验证器应用扫描，或手动输入密钥。",
        )}
      </p>
      <QrCode text={begun.uri} />
      <Copyable text={begun.secret} />
      <Input
        label={t("Code from the app", "应用中的验证码")}
        name="code"
        inputMode="numeric"
        autocomplete="one-time-code"
        required
      />
    </Form>
  );
}

export const RequiredTotp = () => (
  <Entrance
    title={t("Set up two-step sign-in", "设置两步验证")}
    hint={t("An admin requires it before you go on.", "管理员要求先完成此设置。")}
  >
    <TotpSetup />
    <Button look="quiet" onClick={() => attempt(signOut)}>
      {t("Sign out", "退出登录")}
    </Button>
  </Entrance>
);
