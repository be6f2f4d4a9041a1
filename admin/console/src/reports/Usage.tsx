import { call } from "../api/client";
import type { UsageReport } from "../api/types";
import { labels, t } from "../i18n/language";
import { Card, Loaded } from "../ui/layout";
import { count, percent } from "./figures";
import { Table, Total, Totals } from "./parts";
import { monthName } from "./period";
import { type Scope, useReport } from "./scope";

const purposeName = labels<UsageReport["purposes"][number]["name"]>({
  reply: ["Reply drafts", "回复草稿"],
  trial: ["Tried questions", "试问"],
  copy: ["Copy drafts", "文案草稿"],
  digest: ["Digest summaries", "日报摘要"],
  wording: ["Wording checks", "措辞检查"],
});

const Billing = ({ month, billing }: UsageReport) => (
  <Card
    title={t(`WhatsApp's billable replies, ${monthName(month)}`, `${monthName(month)} WhatsApp 计费回复`)}
    hint={t(
      "An estimate: templates, and other replies past the free allowance. Meta's invoice decides.",
      "这是估算：模板消息，加上超出免费额度的其他回复。以 Meta 的账单为准。",
    )}
  >
    <Table
      rows={billing}
      columns={[
        [t("Channel", "渠道"), (row) => row.name],
        [t("Replies delivered", "已送达回复"), (row) => count(row.replies)],
        [t("Free allowance", "免费额度"), (row) => count(row.free)],
        [t("Templates", "模板消息"), (row) => count(row.templates)],
        [t("Billable", "计费条数"), (row) => <strong>{count(row.billable)}</strong>],
      ]}
    />
  </Card>
);

export function Usage({ scope }: { scope: Scope }) {
  const usage = useReport(scope, (client) =>
    call(client.GET("/reports/usage", { params: { query: scope } })),
  );
  return (
    <Loaded from={usage}>
      {(report) => (
        <>
          <Totals>
            <Total name={t("Model calls", "模型调用")}>{count(report.model_calls)}</Total>
            <Total name={t("Timeouts", "超时")}>{count(report.timeouts)}</Total>
            <Total name={t("Failures", "失败")}>{count(report.failures)}</Total>
            <Total name={t("Cache hit rate", "缓存命中率")}>{percent(report.cache_hit_rate)}</Total>
          </Totals>
          {report.billing.length > 0 && <Billing {...report} />}
          <Card title={t("What the model was used for", "模型的用途")}>
            {report.model_calls + report.cache_hits ? (
              <Table
                rows={report.purposes}
                columns={[
                  [t("Purpose", "用途"), (row) => purposeName(row.name)],
                  [t("Calls", "调用"), (row) => count(row.model_calls)],
                  [t("Timeouts", "超时"), (row) => count(row.timeouts)],
                  [t("Failures", "失败"), (row) => count(row.failures)],
                  [t("Cache hits", "缓存命中"), (row) => count(row.cache_hits)],
                ]}
              />
            ) : (
              <p class="hint">{t("No model was called in this period.", "此时段没有调用模型。")}</p>
            )}
          </Card>
        </>
      )}
    </Loaded>
  );
}
