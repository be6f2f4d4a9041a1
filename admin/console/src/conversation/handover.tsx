import { api, byId, call } from "../api/client";
import type { Chat, Person, Team } from "../api/types";
import { teamName, TEAMS } from "../i18n/labels";
import { t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { ask } from "../ui/dialogs";
import { Select } from "../ui/forms";

export async function assign({ id, escalation }: Chat) {
  const mayAnswer = ({ role, teams, disabled }: Person) =>
    !disabled &&
    (role === "admin" || (role === "operator" && (escalation?.team !== "sales" || teams.includes("sales"))));
  const people = (await call(api.GET("/people"))).items.filter(mayAnswer);
  ask(t("Assign to a person", "指派给同事"), {
    submit: t("Assign", "指派"),
    children: (
      <Select
        label={t("Person", "成员")}
        name="user"
        initial={escalation?.assignee ?? ""}
        options={people.map(({ name }) => [name, name])}
      />
    ),
    onSubmit: (value) =>
      changeChat(
        id,
        call(api.POST("/conversations/{id}/assign", { ...byId(id), body: { user: value("user") } })),
      ),
  });
}

export function transfer({ id, escalation }: Chat) {
  ask(t("Transfer to a team", "转交给团队"), {
    submit: t("Transfer", "转交"),
    children: (
      <Select
        label={t("Team", "团队")}
        hint={t("It stays with sales while a price question is open.", "价格问题未答复前，对话仍归销售。")}
        name="team"
        options={TEAMS.filter((team) => team !== escalation?.team).map((team) => [team, teamName(team)])}
      />
    ),
    onSubmit: (value) =>
      changeChat(
        id,
        call(
          api.POST("/conversations/{id}/transfer", { ...byId(id), body: { team: value("team") as Team } }),
        ),
      ),
  });
}
