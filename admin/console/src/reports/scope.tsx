// What a report covers lives in the address, so that it can be passed on as a link.
import { Download } from "lucide-preact";
import type { JSX } from "preact";

import { channels } from "../api/channels";
import { API, call, type Client } from "../api/client";
import { useResource } from "../api/resource";
import type { Team } from "../api/types";
import { teamName, TEAMS } from "../i18n/labels";
import { t } from "../i18n/language";
import { go, route, withQuery } from "../shell/route";
import { Input, Select } from "../ui/forms";
import { type Period, type Preset, PRESETS } from "./period";

export interface Scope extends Period {
  channel?: string;
  team?: Team;
  person?: string;
}

export function scopeInAddress(usual: Preset, byStaff = false): Scope {
  const given = (name: string) => route.value.query.get(name) || undefined;
  const { from, until } = PRESETS[usual].period();
  return {
    from: given("from") ?? from,
    until: given("until") ?? until,
    channel: given("channel"),
    ...(byStaff && { team: given("team") as Team | undefined, person: given("person") }),
  };
}

export function useReport<Data>(scope: Scope, read: (client: Client) => Promise<Data>) {
  const report = useResource(read, JSON.stringify(scope));
  // Figures of an earlier scope must not stand under filters that were refused.
  return report.error ? { ...report, data: undefined } : report;
}

function narrow(changes: Partial<Record<keyof Scope, string>>) {
  const { path, query } = route.value;
  go(withQuery(path, { ...Object.fromEntries(query), ...changes }), "replaceState");
}

interface ChoiceProps {
  label: string;
  name: "channel" | "team" | "person";
  scope: Scope;
  values: string[];
  nameOf?: (value: string) => string;
}

function Choice({ label, name, scope, values, nameOf = (value) => value }: ChoiceProps) {
  const chosen = scope[name] ?? "";
  return (
    <Select
      label={label}
      value={chosen}
      options={[...new Set(["", ...values, chosen])].map((one) => [
        one,
        one ? nameOf(one) : t("All", "全部"),
      ])}
      onChange={(event) => narrow({ [name]: event.currentTarget.value })}
    />
  );
}

function StaffChoices({ scope }: { scope: Scope }) {
  const people = useResource((client) => call(client.GET("/people"))).data?.items ?? [];
  const names = people.filter(({ role }) => role !== "auditor").map(({ name }) => name);
  return (
    <>
      <Choice label={t("Team", "团队")} name="team" scope={scope} values={TEAMS} nameOf={teamName} />
      <Choice label={t("Person", "成员")} name="person" scope={scope} values={names} />
    </>
  );
}

export function Filters({ scope, byStaff }: { scope: Scope; byStaff?: boolean }) {
  const presets = Object.entries(PRESETS).map(([key, { name, period }]) => ({ key, name, ...period() }));
  const current = presets.find(({ from, until }) => from === scope.from && until === scope.until);
  const options = presets.map(({ key, name }): [string, string] => [key, t(name[0], name[1])]);
  const date = (name: keyof Period) => ({
    type: "date",
    value: scope[name],
    required: true,
    // A year that is still being typed is before this.
    min: "2000-01-01",
    onChange({ currentTarget: field }: JSX.TargetedEvent<HTMLInputElement>) {
      if (field.validity.valid) narrow({ from: scope.from, until: scope.until, [name]: field.value });
    },
  });
  return (
    <div class="scope" role="group" aria-label={t("Filters", "筛选")}>
      <Input label={t("From", "开始日期")} {...date("from")} />
      <Input label={t("Until", "结束日期")} {...date("until")} />
      <Select
        label={t("Period", "时段")}
        value={current?.key ?? ""}
        options={current ? options : [...options, ["", t("Chosen days", "自选日期")]]}
        onChange={({ currentTarget: { value } }) => value && narrow(PRESETS[value as Preset].period())}
      />
      <Choice
        label={t("Channel", "渠道")}
        name="channel"
        scope={scope}
        values={channels.value.map(({ name }) => name)}
      />
      {byStaff && <StaffChoices scope={scope} />}
    </div>
  );
}

export const Export = ({ report, scope }: { report: string; scope: Scope }) => (
  <a class="button" href={withQuery(`${API}/reports/${report}`, { ...scope, format: "csv" })} download>
    <Download /> {t("Export CSV", "导出 CSV")}
  </a>
);
