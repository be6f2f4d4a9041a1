import { api, call } from "../api/client";
import { signedIn } from "../api/session";
import { t } from "../i18n/language";
import { Form, type Values } from "../ui/forms";
import { Entrance } from "./Entrance";
import { NameField, NewPassword } from "./fields";

export function FirstAdmin({ secret }: { secret: string }) {
  async function submit(value: Values) {
    signedIn(
      await call(api.POST("/setup", { body: { secret, name: value("name"), password: value("password") } })),
    );
  }
  return (
    <Entrance
      title={t("Welcome to Countersign", "欢迎使用 Countersign")}
      hint={t(
        "Create the first admin. You can add your colleagues next.",
        "先创建第一位管理员，之后可添加同事。",
      )}
    >
      <Form submit={t("Create admin", "创建管理员")} onSubmit={submit}>
        <NameField />
        <NewPassword />
      </Form>
    </Entrance>
  );
}
