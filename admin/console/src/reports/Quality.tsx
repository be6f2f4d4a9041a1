import { ChartLine, MoveRight, TrendingDown, TrendingUp } from "lucide-preact";

import { call } from "../api/client";
import type { QualityReport } from "../api/types";
import { causeName, teamName } from "../i18n/labels";
import { t } from "../i18n/language";
import { day } from "../i18n/time";
import { Badge, dotted, Empty, Facts, Text } from "../ui/basics";
import { Card, Item, Loaded } from "../ui/layout";
import { Chart } from "./Chart";
import { count, percent, timeTaken } from "./figures";
import { ChatLink, type Column, Table } from "./parts";
import { dayNames, periodBefore } from "./period";
import { type Scope, useReport } from "./scope";

const EDIT_AIM = 0.2;
const LEAST_DAYS_DRAWN = 7;

type Measures = Omit<QualityReport["days"][number], "day">;

interface HeadlineProps {
  now: number | null;
  before?: number | null;
  format: (value: number) => string;
  better: "higher" | "lower";
}

function Headline({ now, before, format, better }: HeadlineProps) {
  if (now === null)
    return <p class="hint">{t("Nothing to measure in this period.", "此时段没有可统计的数据。")}</p>;
  const change = before == null || format(before) === format(now) ? 0 : now - before;
  const Icon = change ? (change > 0 ? TrendingUp : TrendingDown) : MoveRight;
  return (
    <div class="row">
      <p class="figure">{format(now)}</p>
      {before != null && (
        <Badge tone={change ? (change > 0 === (better === "higher") ? "good" : "warn") : "plain"}>
          <Icon /> {t(`${format(before)} in the period before`, `上一时段为 ${format(before)}`)}
        </Badge>
      )}
    </div>
  );
}

const Aim = ({ aim, met }: { aim: string; met: boolean }) => (
  <Badge tone={met ? "good" : "bad"}>{dotted(aim, met ? t("met", "已达到") : t("missed", "未达到"))}</Badge>
);

function FourMeasures({ report, before }: { report: QualityReport; before?: Measures }) {
  const { edit_ratio, drafts_approved, wrong_promises, first_response_seconds: wait } = report;
  // Empty days before the first reply would squeeze a new shop's figures into a corner.
  const first = report.days.findIndex(({ replies }) => replies);
  const days = report.days.slice(-Math.max(report.days.length - first, LEAST_DAYS_DRAWN));
  const places = dayNames(days.map((one) => one.day));
  const daily = (name: string) => ({ title: t(`${name}, by day`, `${name}（按日）`), places });
  const [untouched, changed, response, promises] = [
    t("Approved untouched", "原样批准率"),
    t("Characters changed", "修改字符占比"),
    t("Time to first response", "首次响应时间"),
    t("Wrong promises", "错误承诺"),
  ];
  return (
    <div class="pairs">
      <Card
        title={untouched}
        hint={t(`Drafts approved: ${count(drafts_approved)}.`, `共批准 ${count(drafts_approved)} 份草稿。`)}
        actions={<Badge>{t("Aim: not falling", "目标：不下降")}</Badge>}
      >
        <Headline
          now={report.first_pass_rate}
          before={before?.first_pass_rate}
          format={percent}
          better="higher"
        />
        <Chart
          {...daily(untouched)}
          unit="share"
          series={[{ name: untouched, colour: "accent", values: days.map((one) => one.first_pass_rate) }]}
        />
      </Card>
      <Card
        title={changed}
        hint={t("In those drafts, by staff.", "客服对这些草稿的改动。")}
        actions={
          edit_ratio !== null && (
            <Aim aim={t("Aim: under 20%", "目标：低于 20%")} met={edit_ratio < EDIT_AIM} />
          )
        }
      >
        <Headline now={edit_ratio} before={before?.edit_ratio} format={percent} better="lower" />
        <Chart
          {...daily(changed)}
          unit="share"
          series={[
            { name: changed, colour: "accent", values: days.map((one) => one.edit_ratio) },
            { name: t("Aim", "目标"), colour: "soft", look: "dashed", values: days.map(() => EDIT_AIM) },
          ]}
        />
      </Card>
      <Card title={response} hint={t("The median, from question to approval.", "从提问到批准的中位数。")}>
        <Headline
          now={wait.median}
          before={before?.first_response_seconds.median}
          format={timeTaken}
          better="lower"
        />
        {wait.median !== null && (
          <Facts
            rows={[
              [t("90% within", "90 分位"), timeTaken(wait.p90)],
              [
                t("In business hours", "只计营业时间"),
                t(
                  `${timeTaken(wait.median_in_hours)}; 90% within ${timeTaken(wait.p90_in_hours)}`,
                  `${timeTaken(wait.median_in_hours)}；90 分位 ${timeTaken(wait.p90_in_hours)}`,
                ),
              ],
            ]}
          />
        )}
        <Chart
          {...daily(response)}
          unit="seconds"
          series={[
            {
              name: t("Median", "中位数"),
              colour: "accent",
              values: days.map((one) => one.first_response_seconds.median),
            },
            {
              name: t("90th percentile", "90 分位"),
              colour: "sales",
              values: days.map((one) => one.first_response_seconds.p90),
            },
          ]}
        />
      </Card>
      <Card
        title={promises}
        hint={t("Sent, then flagged by a person.", "发出后被人工标记的消息。")}
        actions={<Aim aim={t("Aim: zero", "目标：零")} met={!wrong_promises} />}
      >
        <Headline now={wrong_promises} before={before?.wrong_promises} format={count} better="lower" />
        <Chart
          {...daily(promises)}
          unit="count"
          series={[
            { name: promises, colour: "bad", look: "bars", values: days.map((one) => one.wrong_promises) },
          ]}
        />
      </Card>
    </div>
  );
}

const Flagged = ({ flagged, wrong_promises }: QualityReport) => (
  <Card
    title={t("Flagged messages", "被标记的消息")}
    hint={
      flagged.length < wrong_promises &&
      t(
        `${flagged.length} of ${count(wrong_promises)} are listed.`,
        `共 ${count(wrong_promises)} 条，列出 ${flagged.length} 条。`,
      )
    }
  >
    <ul class="items">
      {flagged.map(({ message_id, conversation_id, text, sent_at, cause, note, flagged_by }) => (
        <Item
          key={message_id}
          title={causeName(cause)}
          hint={t(
            `Sent ${day(sent_at)} · flagged by ${flagged_by}`,
            `${day(sent_at)}发送 · 由 ${flagged_by} 标记`,
          )}
          actions={<ChatLink id={conversation_id} />}
        >
          <blockquote>
            <Text>{text || t("(no text)", "（无文字）")}</Text>
          </blockquote>
          {note && <Text>{note}</Text>}
        </Item>
      ))}
    </ul>
  </Card>
);

function Breakdown({ by, rows }: { by: string; rows: (Measures & { name: string })[] }) {
  const columns: Column<(typeof rows)[number]>[] = [
    [by, (row) => row.name],
    [t("Replies", "回复数"), (row) => count(row.replies)],
    [t("Untouched", "原样批准"), (row) => percent(row.first_pass_rate)],
    [t("Changed", "修改占比"), (row) => percent(row.edit_ratio)],
    [t("Median wait", "等待中位数"), (row) => timeTaken(row.first_response_seconds.median)],
    [t("90% within", "90 分位"), (row) => timeTaken(row.first_response_seconds.p90)],
    [t("Wrong promises", "错误承诺"), (row) => count(row.wrong_promises)],
  ];
  return <Table rows={rows} columns={columns} />;
}

function Breakdowns({ channels, teams, people, days }: QualityReport) {
  const names = dayNames(days.map((one) => one.day));
  const named = days.map((one, index) => ({ ...one, name: names[index] ?? one.day }));
  return (
    <Card title={t("In detail", "明细")}>
      <Breakdown by={t("Channel", "渠道")} rows={channels} />
      <Breakdown by={t("Team", "团队")} rows={teams.map((one) => ({ ...one, name: teamName(one.name) }))} />
      <Breakdown by={t("Person", "成员")} rows={people} />
      <details>
        <summary>{t("Day by day", "按日查看")}</summary>
        <Breakdown by={t("Day", "日期")} rows={named.filter(({ replies }) => replies)} />
      </details>
    </Card>
  );
}

export function Quality({ scope }: { scope: Scope }) {
  const quality = useReport(scope, async (client) => {
    const read = (query: Scope) => call(client.GET("/reports/quality", { params: { query } }));
    const report = await read(scope);
    const before = await read({ ...scope, ...periodBefore(report) });
    return { report, before: before.replies ? before : undefined };
  });
  return (
    <Loaded from={quality}>
      {({ report, before }) =>
        report.replies ? (
          <>
            <FourMeasures report={report} before={before} />
            {report.flagged.length > 0 && <Flagged {...report} />}
            <Breakdowns {...report} />
          </>
        ) : (
          <div class="card">
            <Empty icon={ChartLine} title={t("No replies to measure", "没有可统计的回复")}>
              {t("Choose a longer period, or clear a filter.", "请放宽时段或减少筛选条件。")}
            </Empty>
          </div>
        )
      }
    </Loaded>
  );
}
