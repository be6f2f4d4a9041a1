import { ShieldX } from "lucide-preact";

import type { Draft } from "../api/types";
import { t } from "../i18n/language";
import { Text } from "../ui/basics";
import { Findings } from "./evidence";

/** To read only: it has no control, and its text cannot be selected. */
export const Blocked = ({ draft }: { draft: Pick<Draft, "text" | "findings"> }) => (
  <div class="notice bad blocked">
    <ShieldX />
    <div>
      <strong>{t("Blocked draft. It cannot be sent or edited.", "草稿已被拦截，不能发送或修改。")}</strong>
      <Text>{draft.text}</Text>
      <Findings findings={draft.findings} />
    </div>
  </div>
);
