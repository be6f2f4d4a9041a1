import { api, call } from "../api/client";
import { session } from "../api/session";
import { roleName, teamName } from "../i18n/labels";
import { language, t } from "../i18n/language";
import { allowNotifications, chime, notifications, sound } from "../shell/arrivals";
import { theme } from "../shell/theme";
import { Badge, Button, dotted } from "../ui/basics";
import { ask, showDialog } from "../ui/dialogs";
import { Select, Tick } from "../ui/forms";
import { Card, Item, Page } from "../ui/layout";
import { toast } from "../ui/toasts";
import { CurrentPassword, NewPassword } from "./fields";
import { Tokens } from "./Tokens";
import { TotpSetup } from "./Totp";

function changePassword() {
  ask(t("Change password", "修改密码"), {
    submit: t("Change password", "修改密码"),
    children: (
      <>
        <CurrentPassword name="current" label={t("Current password", "当前密码")} />
        <NewPassword label={t("New password", "新密码")} />
      </>
    ),
    async onSubmit(value) {
      await call(
        api.POST("/account/password", { body: { current: value("current"), password: value("password") } }),
      );
      toast(t("Password changed", "密码已修改"));
    },
  });
}

function setSound(wanted: boolean) {
  sound.value = wanted ? "on" : "off";
  if (wanted) chime();
}

async function setNotifications(wanted: boolean) {
  notifications.value = wanted ? "on" : "off";
  if (!wanted || (await allowNotifications())) return;
  notifications.value = "off";
  toast(t("This browser does not allow notifications from here.", "此浏览器不允许本站发送通知。"), {
    failed: true,
  });
}

const Preferences = () => (
  <Card title={t("In this browser", "此浏览器")}>
    <div class="inline-form">
      <Select
        label={t("Language", "语言")}
        value={language.value}
        options={[
          ["en", "English"],
          ["zh", "中文"],
        ]}
        onChange={(event) => (language.value = event.currentTarget.value as typeof language.value)}
      />
      <Select
        label={t("Theme", "主题")}
        value={theme.value}
        options={[
          ["system", t("As the system", "跟随系统")],
          ["light", t("Light", "浅色")],
          ["dark", t("Dark", "深色")],
        ]}
        onChange={(event) => (theme.value = event.currentTarget.value as typeof theme.value)}
      />
    </div>
    <Tick
      label={t("Play a sound when a customer writes", "客户来信时播放提示音")}
      checked={sound.value === "on"}
      onChange={(event) => setSound(event.currentTarget.checked)}
    />
    <Tick
      label={t("Show a notification when I am in another window", "我在其他窗口时显示通知")}
      checked={notifications.value === "on"}
      onChange={(event) => setNotifications(event.currentTarget.checked)}
    />
  </Card>
);

function Security({ totp }: { totp: boolean }) {
  const twoStep = t("Two-step sign-in", "两步验证");
  return (
    <Card title={t("Signing in", "登录方式")}>
      <ul class="items">
        <Item
          title={t("Password", "密码")}
          hint={t("Changing it ends your other sign-ins.", "修改后，你在其他设备上的登录将失效。")}
          actions={<Button onClick={changePassword}>{t("Change password", "修改密码")}</Button>}
        />
        <Item
          title={
            <>
              {twoStep}{" "}
              <Badge tone={totp ? "good" : "plain"}>{totp ? t("On", "已开启") : t("Off", "未开启")}</Badge>
            </>
          }
          hint={
            totp
              ? t(
                  "If you lose your phone, use a recovery code or ask an admin.",
                  "手机丢失时，请使用恢复码或联系管理员。",
                )
              : t("Asks for a code from an authenticator app.", "登录时需输入身份验证器应用中的验证码。")
          }
          actions={
            !totp && <Button onClick={() => showDialog(twoStep, <TotpSetup />)}>{t("Set up", "设置")}</Button>
          }
        />
      </ul>
    </Card>
  );
}

export function Account() {
  if (!session.value) return null;
  const { name, role, teams, totp, oidc } = session.value.user;
  return (
    <Page title={t("Your account", "我的账号")} hint={dotted(name, roleName(role), ...teams.map(teamName))}>
      <Preferences />
      {!oidc && <Security totp={totp} />}
      <Tokens />
    </Page>
  );
}
