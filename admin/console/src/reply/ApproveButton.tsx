import { ArrowDown, Send } from "lucide-preact";
import { useRef } from "preact/hooks";

import type { Draft } from "../api/types";
import { t } from "../i18n/language";
import { MODIFIER, press, useKeys } from "../shell/keys";
import { Button, Notice } from "../ui/basics";
import { type Approval, hasUnsourcedFigures, isPossiblyAnswered } from "./approval";
import type { Guard } from "./guard";

export function Confirmation({ draft, onCancel }: { draft: Draft; onCancel: () => void }) {
  useKeys({ Escape: onCancel });
  return (
    <Notice tone="bad">
      <strong>{t("Not sent yet.", "尚未发送。")}</strong>{" "}
      {draft.high_risk && t("This reply is high-risk: read it once more. ", "此回复风险较高，请再读一遍。")}
      {draft.sample &&
        t(
          "This comes from a fictional shop's sample text: check that it is true of yours. ",
          "此内容来自虚构店铺的示例，请确认它符合本店实际情况。",
        )}
      {hasUnsourcedFigures(draft) &&
        t("By confirming, you vouch for the marked figures. ", "确认即表示你对标出的数字负责。")}
      {isPossiblyAnswered(draft) &&
        t("Check that the customer has not had an answer already. ", "请确认客户尚未收到过回复。")}
      <Button look="link" onClick={onCancel}>
        {t("Cancel", "取消")}
      </Button>
    </Notice>
  );
}

interface Props {
  approval: Approval;
  guard: Guard;
  readOn?: () => void;
}

export function ApproveButton({ approval, guard, readOn }: Props) {
  // A finger or a space bar that went down before a change must not approve what came after.
  const pressedAt = useRef<number>();
  function submit(at?: number) {
    if (!readOn) return approval.submit(at);
    readOn();
    guard.restart();
  }
  const keys = { "Mod+Enter": () => submit() };
  useKeys(keys);
  const { overtaken, confirming, possible, busy } = approval;
  return (
    <span class="approve" data-ready={guard.ready && !busy}>
      <Button
        look={confirming ? "danger" : "primary"}
        icon={overtaken ? undefined : readOn ? ArrowDown : Send}
        hotkey={`${MODIFIER} ↵`}
        disabled={!possible && !readOn}
        aria-busy={busy}
        onPointerDown={() => (pressedAt.current = performance.now())}
        onKeyDown={(event) => {
          press(event, keys);
          // Enter would click the button, again and again if held.
          if (event.key === "Enter") event.preventDefault();
          if (event.key === " " && !event.repeat) pressedAt.current = performance.now();
        }}
        onClick={() => {
          submit(pressedAt.current);
          pressedAt.current = undefined;
        }}
      >
        {overtaken
          ? t("Keep my text", "保留我的内容")
          : readOn
            ? t("Read on", "继续阅读")
            : confirming
              ? t("Confirm and send", "确认发送")
              : t("Approve", "批准")}
      </Button>
    </span>
  );
}
