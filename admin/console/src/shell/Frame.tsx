import { Compass, Menu as MenuIcon, WifiOff } from "lucide-preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";

import { connected } from "../api/live";
import { isAuditor } from "../api/session";
import { t } from "../i18n/language";
import { myWork } from "../inbox/queues";
import { Button, Empty } from "../ui/basics";
import { Failure } from "../ui/forms";
import { Page } from "../ui/layout";
import { showKeys } from "./KeyHelp";
import { useKeys } from "./keys";
import { Brand, Menu } from "./Menu";
import { go, place as currentPlace } from "./route";
import { screens } from "./screens";

/** Addresses that mean nothing once one is signed in. */
const ENTRANCES = ["", "sign-in", "setup"];

function Screen({ place }: { place: string }) {
  const [error] = useErrorBoundary() as [unknown, unknown];
  const screen = Object.hasOwn(screens, place) ? screens[place] : undefined;
  if (error) {
    return (
      <Page title={t("Something went wrong", "出错了")} hint={t("Reload the page.", "请刷新页面。")}>
        <Failure error={error} />
      </Page>
    );
  }
  if (screen && screen.allowed?.value !== false) return <screen.view />;
  return (
    <Empty icon={Compass} title={t("This page is not available", "无法打开此页面")}>
      {t("It does not exist, or your role does not include it.", "页面不存在，或你的角色无权查看。")}
    </Empty>
  );
}

export function Frame() {
  const [menuOpen, setMenuOpen] = useState(false);
  const place = currentPlace.value;
  const atEntrance = ENTRANCES.includes(place);
  useLayoutEffect(() => {
    if (atEntrance) go(isAuditor.value ? "/audit" : "/inbox", "replaceState");
  }, [atEntrance]);
  const waiting = myWork.value;
  useEffect(() => void (document.title = waiting ? `(${waiting}) Countersign` : "Countersign"), [waiting]);
  useKeys({ "?": showKeys, Escape: menuOpen && (() => setMenuOpen(false)) });
  return (
    <div class="frame" data-place={place} data-menu={menuOpen ? "open" : "shut"}>
      <header class="top-bar">
        <Button
          look="quiet"
          icon={MenuIcon}
          label={t("Menu", "菜单")}
          aria-expanded={menuOpen}
          onClick={() => setMenuOpen(!menuOpen)}
        />
        <Brand />
      </header>
      <div class="drawer" onClick={() => setMenuOpen(false)}>
        <Menu />
      </div>
      <main>
        {!connected.value && (
          <p class="offline" role="status">
            <WifiOff /> {t("Not connected. Reconnecting…", "连接已断开，正在重连…")}
          </p>
        )}
        {!atEntrance && <Screen key={screens[place]?.view} place={place} />}
      </main>
    </div>
  );
}
