import { Download } from "lucide-preact";
import { useState } from "preact/hooks";

import { API, api, call } from "../api/client";
import type { paths } from "../api/schema";
import { t } from "../i18n/language";
import { moment } from "../i18n/time";
import { Facts, Notice, Sentence } from "../ui/basics";
import { Copyable } from "../ui/Copyable";
import { Form, TextArea, type Values } from "../ui/forms";
import { Card } from "../ui/layout";

type State = paths["/audit/state"]["get"]["responses"][200]["content"]["application/json"];

function Verify() {
  const [result, setResult] = useState<{ entries: number; approvals: number; fault: string | null }>();
  async function verify(value: Values) {
    setResult(undefined);
    setResult(
      await call(api.POST("/audit/verify", { body: { checkpoints: value("checkpoints") || undefined } })),
    );
  }
  return (
    <Card
      title={t("Verify", "校验")}
      hint={t(
        "Checks every entry, and every sent message against its approval.",
        "检查每一条记录，并把每条已发消息与其批准核对。",
      )}
    >
      <Form submit={t("Verify now", "立即校验")} onSubmit={verify}>
        <TextArea
          label={t("Checkpoints that you saved (optional)", "你保存的检查点（可选）")}
          hint={t(
            "Only these can expose a rollback, or a rewrite by someone who holds the key.",
            "只有对照检查点，才能发现回滚或持有密钥者的改写。",
          )}
          name="checkpoints"
        />
      </Form>
      {result?.fault && (
        <Notice tone="bad">
          <strong>{t("The record does not verify.", "记录未通过校验。")}</strong>{" "}
          <Sentence text={result.fault} />
        </Notice>
      )}
      {result && !result.fault && (
        <Notice tone="good">
          {t(
            `Verified. Entries: ${result.entries}. Approvals: ${result.approvals}.`,
            `校验通过：${result.entries} 条记录，${result.approvals} 次批准。`,
          )}
        </Notice>
      )}
    </Card>
  );
}

const ExportLink = ({ format, name }: { format: string; name: string }) => (
  <a class="button" href={`${API}/audit/export?format=${format}`} download>
    <Download /> {name}
  </a>
);

export const Chain = ({ state }: { state: State }) => (
  <>
    <Card title={t("The chain", "日志链")}>
      <Facts
        rows={[
          [t("Entries", "记录数"), String(state.entries)],
          [t("Head", "链头"), <code>{state.head}</code>],
          [t("Last signed", "上次签名"), state.checkpoint_at && moment(state.checkpoint_at)],
          [t("Entries since", "其后的记录"), String(state.unsigned)],
          [t("Checkpoint to keep", "请保存的检查点"), <Copyable text={state.checkpoint} />],
          [t("Public key", "公钥"), <Copyable text={state.key.trim()} />],
        ]}
      />
    </Card>
    <Verify />
    <Card
      title={t("Export", "导出")}
      hint={
        <Sentence
          text={t(
            "To verify away from this server: `countersign audit verify FILE --key PEM`.",
            "脱离本服务器校验：`countersign audit verify FILE --key PEM`。",
          )}
        />
      }
    >
      <div class="row">
        <ExportLink format="jsonl" name={t("Signed JSON Lines", "带签名的 JSON Lines")} />
        <ExportLink format="csv" name={t("CSV for Excel", "CSV（Excel）")} />
      </div>
    </Card>
  </>
);
