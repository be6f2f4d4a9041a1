import type { ComponentChildren } from "preact";

import { t } from "../i18n/language";
import { Badge, Notice, Sentence } from "../ui/basics";
import { Item } from "../ui/layout";

interface Props {
  name: string;
  hint?: string;
  /** What is wrong, in the server's words. */
  fault?: string | null | false;
  /** What to do about the fault, or how to set up something that is off. */
  advice: string;
  off?: boolean;
  actions?: ComponentChildren;
}

export function Status({ name, hint, fault, advice, off, actions }: Props) {
  const badge = fault ? (
    <Badge tone="bad">{t("Needs attention", "需要处理")}</Badge>
  ) : off ? (
    <Badge>{t("Not set up", "未设置")}</Badge>
  ) : (
    <Badge tone="good">{t("No faults", "无故障")}</Badge>
  );
  return (
    <Item
      title={
        <>
          {name} {badge}
        </>
      }
      hint={hint}
      actions={actions}
    >
      {fault && (
        <Notice tone="bad">
          <p>
            <Sentence text={fault} />
          </p>
          <p>
            <Sentence text={advice} />
          </p>
        </Notice>
      )}
      {off && (
        <p class="hint">
          <Sentence text={advice} />
        </p>
      )}
    </Item>
  );
}
