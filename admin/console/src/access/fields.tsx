import { t } from "../i18n/language";
import { Input } from "../ui/forms";

export const NameField = ({ initial }: { initial?: string }) => (
  <Input
    label={t("Name", "用户名")}
    name="name"
    defaultValue={initial}
    autocomplete="username"
    autocapitalize="none"
    required
  />
);

export const CurrentPassword = ({ name = "password", label = t("Password", "密码") }) => (
  <Input label={label} name={name} type="password" autocomplete="current-password" required />
);

export const NewPassword = ({ label = t("Password", "密码"), required = true }) => (
  <Input
    label={label}
    hint={t("A few unrelated words make a good one.", "建议使用几个互不相关的词。")}
    name="password"
    type="password"
    autocomplete="new-password"
    required={required}
  />
);
