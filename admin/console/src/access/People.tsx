import { Plus } from "lucide-preact";

import { api, byName, call } from "../api/client";
import { useResource } from "../api/resource";
import { checkSession, myName } from "../api/session";
import type { Person } from "../api/types";
import { roleName, teamName, TEAMS } from "../i18n/labels";
import { t } from "../i18n/language";
import { Badge, Button, dotted } from "../ui/basics";
import { ask, confirmDanger } from "../ui/dialogs";
import { Input, Select, Tick, type Values } from "../ui/forms";
import { Card, Item, Loaded, Page } from "../ui/layout";
import { attempt } from "../ui/toasts";
import { NewPassword } from "./fields";
import { Tokens } from "./Tokens";

const ROLES = ["operator", "auditor", "admin"] as const;

const RoleFields = ({ person }: { person?: Person }) => (
  <>
    <Select
      label={t("Role", "角色")}
      hint={t(
        "Operators reply. Auditors only read. Admins do everything.",
        "客服负责回复，审计员只读，管理员拥有全部权限。",
      )}
      name="role"
      initial={person?.role}
      options={ROLES.map((role) => [role, roleName(role)])}
    />
    <fieldset>
      <legend>
        {t("Teams. Only sales may answer price questions.", "团队（只有销售可以回答价格问题）")}
      </legend>
      {TEAMS.map((team) => (
        <Tick label={teamName(team)} name={team} defaultChecked={person?.teams.includes(team)} />
      ))}
    </fieldset>
  </>
);

const roleOf = (value: Values) => ({ role: value("role") as Person["role"], teams: TEAMS.filter(value) });

function add(reload: () => unknown) {
  ask(t("Add a person", "添加成员"), {
    submit: t("Add", "添加"),
    children: (
      <>
        <Input label={t("Name", "用户名")} name="name" required />
        <NewPassword />
        <RoleFields />
      </>
    ),
    onSubmit: (value) =>
      call(
        api.POST("/people", { body: { name: value("name"), password: value("password"), ...roleOf(value) } }),
      ).then(reload),
  });
}

function PersonItem({ person, reload }: { person: Person; reload: () => unknown }) {
  const { name, disabled } = person;
  async function change(
    body: Partial<Pick<Person, "role" | "teams" | "disabled">> & { password?: string; reset_totp?: boolean },
  ) {
    await call(api.PATCH("/people/{name}", { ...byName(name), body }));
    if (name === myName.value) await checkSession();
    reload();
  }
  const edit = () =>
    ask(name, {
      submit: t("Save", "保存"),
      children: (
        <>
          <RoleFields person={person} />
          {!person.oidc && (
            <NewPassword
              label={t("New password, if it is to change", "新密码（不改则留空）")}
              required={false}
            />
          )}
          {person.totp && <Tick label={t("Reset two-step sign-in", "重置两步验证")} name="reset_totp" />}
        </>
      ),
      onSubmit: (value) =>
        change({
          ...roleOf(value),
          password: value("password") || undefined,
          reset_totp: !!value("reset_totp") || undefined,
        }),
    });
  const disable = () =>
    confirmDanger(
      t(`Disable ${name}?`, `停用 ${name}？`),
      t(
        "Their sign-ins and tokens end at once. Their approvals stay in the log.",
        "其登录和令牌立即失效，审批记录仍保留在日志中。",
      ),
      t("Disable", "停用"),
      () => change({ disabled: true }),
    );
  return (
    <Item
      title={
        <>
          {name}
          {disabled && <Badge tone="bad">{t("Disabled", "已停用")}</Badge>}
          {person.totp && <Badge tone="good">{t("Two-step", "两步验证")}</Badge>}
          {person.oidc && <Badge tone="info">OpenID Connect</Badge>}
        </>
      }
      hint={dotted(roleName(person.role), ...person.teams.map(teamName))}
      actions={
        <>
          {disabled && (
            <Button onClick={() => attempt(() => change({ disabled: false }))}>{t("Enable", "启用")}</Button>
          )}
          {!disabled && name !== myName.value && <Button onClick={disable}>{t("Disable", "停用")}</Button>}
          <Button onClick={edit}>{t("Edit", "编辑")}</Button>
        </>
      }
    />
  );
}

function Policy() {
  const policy = useResource((client) => call(client.GET("/policy")));
  async function requireTotp(require_totp: boolean) {
    await attempt(() => call(api.PUT("/policy", { body: { require_totp } })), t("Saved", "已保存"));
    await checkSession();
    await policy.reload();
  }
  return (
    <Card
      title={t("Two-step sign-in", "两步验证")}
      hint={t(
        "Anyone without it, you included, must set it up before going on.",
        "开启后，尚未设置的人（包括你）须先完成设置。",
      )}
    >
      <Loaded from={policy}>
        {({ require_totp }) => (
          <Tick
            label={t("Require it of everyone with a password", "要求所有使用密码的成员开启")}
            checked={require_totp}
            onChange={(event) => requireTotp(event.currentTarget.checked)}
          />
        )}
      </Loaded>
    </Card>
  );
}

export function People() {
  const people = useResource((client) => call(client.GET("/people")));
  const disabled = people.data?.items.filter((person) => person.disabled).length;
  return (
    <Page
      title={t("People", "成员")}
      hint={t(
        "Give everyone their own name, so that each approval is theirs.",
        "每人使用自己的账号，每次批准才有据可查。",
      )}
      actions={
        <Button look="primary" icon={Plus} onClick={() => add(people.reload)}>
          {t("Add a person", "添加成员")}
        </Button>
      }
    >
      <Loaded from={people}>
        {({ items }) => (
          <ul class="items card">
            {items.map((person) => (
              <PersonItem key={person.name} person={person} reload={people.reload} />
            ))}
          </ul>
        )}
      </Loaded>
      <Policy />
      {/* Disabling a person ends their tokens, so the list is read again. */}
      {people.data && <Tokens key={disabled} everyones />}
    </Page>
  );
}
