import { useEffect, useState } from "preact/hooks";

import { Entrance } from "../access/Entrance";
import { FirstAdmin } from "../access/FirstAdmin";
import { SignIn, SignInByLink } from "../access/SignIn";
import { RequiredTotp } from "../access/Totp";
import { checkSession, expired, session } from "../api/session";
import { t } from "../i18n/language";
import { Notice } from "../ui/basics";
import { Dialogs, Modal } from "../ui/dialogs";
import { Toasts } from "../ui/toasts";
import { Frame } from "./Frame";
import { place, route } from "./route";

const RETRY_MS = 2000;

function useFirstAnswer() {
  const [state, setState] = useState<"waiting" | "unreachable" | "answered">("waiting");
  useEffect(() => {
    const check = async () => {
      const answered = await checkSession();
      setState(answered ? "answered" : "unreachable");
      if (!answered) setTimeout(check, RETRY_MS);
    };
    void check();
  }, []);
  return state;
}

function Content() {
  const state = useFirstAnswer();
  const secret = ["link", "setup"].includes(place.value) ? route.value.parts[1] : undefined;
  if (state === "waiting") return null;
  if (state === "unreachable") {
    return (
      <Entrance title={t("Cannot reach the server", "无法连接服务器")}>
        <Notice tone="warn">{t("Trying again…", "正在重试…")}</Notice>
      </Entrance>
    );
  }
  if (place.value === "link" && secret) return <SignInByLink secret={secret} />;
  if (!session.value) return secret ? <FirstAdmin secret={secret} /> : <SignIn />;
  return (
    <>
      {session.value.needs_totp ? <RequiredTotp /> : <Frame />}
      {expired.value && (
        <Modal label={t("Sign in again", "重新登录")} look="cover">
          <SignIn />
        </Modal>
      )}
    </>
  );
}

export const App = () => (
  <>
    <Content />
    <Dialogs />
    <Toasts />
  </>
);
