import { CircleUser, Keyboard, Languages, LogOut, Moon, Sun } from "lucide-preact";

import { channels } from "../api/channels";
import { myName, signOut } from "../api/session";
import { language, t } from "../i18n/language";
import { QueueLinks } from "../inbox/QueueLinks";
import { Badge, Button } from "../ui/basics";
import { attempt } from "../ui/toasts";
import { showKeys } from "./KeyHelp";
import { place as currentPlace } from "./route";
import { screens } from "./screens";
import { isDark, theme } from "./theme";

export const Brand = () => (
  <div class="brand">
    <img src="/icon.svg" alt="" width={26} height={26} />
    Countersign
  </div>
);

export const LookSwitches = () => (
  <>
    <Button
      look="quiet"
      icon={Languages}
      label={t("切换到中文", "Switch to English")}
      onClick={() => (language.value = language.value === "en" ? "zh" : "en")}
    />
    <Button
      look="quiet"
      icon={isDark.value ? Sun : Moon}
      label={isDark.value ? t("Light theme", "浅色主题") : t("Dark theme", "深色主题")}
      onClick={() => (theme.value = isDark.value ? "light" : "dark")}
    />
  </>
);

export function Menu() {
  const current = (place: string) => (currentPlace.value === place ? "page" : undefined);
  const paused = channels.value.some((channel) => channel.paused);
  return (
    <nav class="menu" aria-label={t("Main", "主菜单")}>
      <Brand />
      <QueueLinks />
      <hr />
      {Object.entries(screens).map(
        ([place, { menu, allowed }]) =>
          menu &&
          allowed?.value !== false && (
            <a href={`#/${place}`} aria-current={current(place)}>
              <menu.icon />
              <span class="grow">{t(...menu.name)}</span>
              {place === "health" && paused && <Badge tone="bad">{t("Paused", "已暂停")}</Badge>}
            </a>
          ),
      )}
      <div class="grow" />
      <a href="#/account" aria-current={current("account")} title={t("Your account", "我的账号")}>
        <CircleUser />
        <span class="clip">{myName.value}</span>
      </a>
      <div class="row switches">
        <LookSwitches />
        <Button look="quiet" icon={Keyboard} label={t("Keys", "快捷键")} hotkey="?" onClick={showKeys} />
        <Button
          look="quiet"
          icon={LogOut}
          label={t("Sign out", "退出登录")}
          onClick={() => attempt(signOut)}
        />
      </div>
    </nav>
  );
}
