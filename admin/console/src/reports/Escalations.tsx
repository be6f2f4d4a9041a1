import { UserRoundCheck } from "lucide-preact";

import { call } from "../api/client";
import type { EscalationReport } from "../api/types";
import { reasonName } from "../i18n/labels";
import { t } from "../i18n/language";
import { Empty } from "../ui/basics";
import { Card, Loaded } from "../ui/layout";
import { Chart } from "./Chart";
import { count, timeTaken } from "./figures";
import { type Column, Table, Total, Totals } from "./parts";
import { type Scope, useReport } from "./scope";

const BUSIEST_NAMED = 3;

type Handling = Omit<EscalationReport["people"][number], "name">;

const handling = (): Column<Handling>[] => [
  [t("Escalations", "次数"), (row) => count(row.count)],
  [t("Median to claim", "认领中位数"), (row) => timeTaken(row.claim_seconds.median)],
  [t("Median to reply", "回复中位数"), (row) => timeTaken(row.reply_seconds.median)],
  [t("90% replied in", "回复 90 分位"), (row) => timeTaken(row.reply_seconds.p90)],
  [t("Windows missed", "错过窗口"), (row) => count(row.windows_missed)],
];

const hourName = (hour: number) => `${String(hour).padStart(2, "0")}:00`;

const Spread = ({ name, median, p90 }: { name: string } & Handling["claim_seconds"]) => (
  <Total
    name={name}
    hint={
      p90 === null ? undefined : t(`Median; 90% in ${timeTaken(p90)}`, `中位数；90% 在 ${timeTaken(p90)}以内`)
    }
  >
    {timeTaken(median)}
  </Total>
);

function Hours({ hours }: EscalationReport) {
  const busiest = hours
    .filter((one) => one.count)
    .sort((left, right) => right.count - left.count)
    .slice(0, BUSIEST_NAMED)
    .map((one) =>
      t(`${hourName(one.hour)} (${count(one.count)})`, `${hourName(one.hour)}（${count(one.count)} 次）`),
    );
  return (
    <Card title={t("Busiest hours", "最忙的时段")} hint={busiest.join(t(", ", "、"))}>
      <Chart
        title={t("Escalations, by hour of the day", "转人工次数（按小时）")}
        places={hours.map(({ hour }) => hourName(hour))}
        unit="count"
        series={[
          {
            name: t("Escalations", "转人工次数"),
            colour: "accent",
            look: "bars",
            values: hours.map((one) => one.count),
          },
        ]}
      />
    </Card>
  );
}

export function Escalations({ scope }: { scope: Scope }) {
  const escalations = useReport(scope, (client) =>
    call(client.GET("/reports/escalations", { params: { query: scope } })),
  );
  return (
    <Loaded from={escalations}>
      {(report) =>
        report.count ? (
          <>
            <Totals>
              <Total name={t("Escalations", "转人工")} hint={t("Handed to a person", "交给人工处理的次数")}>
                {count(report.count)}
              </Total>
              <Spread name={t("Time to claim", "认领用时")} {...report.claim_seconds} />
              <Spread name={t("Time to reply", "回复用时")} {...report.reply_seconds} />
              <Total
                name={t("Windows missed", "错过回复窗口")}
                hint={t("Unanswered until too late", "直到窗口关闭仍未回复")}
                urgent={report.windows_missed > 0}
              >
                {count(report.windows_missed)}
              </Total>
            </Totals>
            <Card title={t("Reasons", "转人工原因")}>
              <Table
                rows={report.items}
                columns={[[t("Reason", "原因"), (row) => reasonName(row.reason)], ...handling()]}
              />
            </Card>
            <Card title={t("Who handled them", "由谁处理")}>
              {report.people.length ? (
                <Table
                  rows={report.people}
                  columns={[[t("Person", "成员"), (row) => row.name], ...handling()]}
                />
              ) : (
                <p class="hint">{t("Nobody has claimed one.", "还没有人认领。")}</p>
              )}
            </Card>
            <Hours {...report} />
          </>
        ) : (
          <div class="card">
            <Empty icon={UserRoundCheck} title={t("No escalations", "没有转人工的对话")}>
              {t("Choose a longer period, or clear a filter.", "请放宽时段或减少筛选条件。")}
            </Empty>
          </div>
        )
      }
    </Loaded>
  );
}
