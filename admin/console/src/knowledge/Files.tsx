import { FolderOpen, Plus, Upload } from "lucide-preact";

import { api, call, fileBody, needs } from "../api/client";
import { useResource } from "../api/resource";
import { isAdmin } from "../api/session";
import { t } from "../i18n/language";
import { go, route, withQuery } from "../shell/route";
import { Button, Empty } from "../ui/basics";
import { ask, confirmDanger } from "../ui/dialogs";
import { Input, Select } from "../ui/forms";
import { Item, Items, Loaded } from "../ui/layout";
import { toast } from "../ui/toasts";
import { FileEditor } from "./FileEditor";

const FILES = "/knowledge/files";

export const placeOfFile = (path: string, line?: number) =>
  withQuery(FILES, { path, line: String(line ?? "") });

export const FileLink = ({ path, line }: { path: string; line?: number }) => (
  <a class="button" href={`#${placeOfFile(path, line)}`}>
    {isAdmin.value ? t("Edit", "编辑") : t("View", "查看")}
  </a>
);

const FolderField = () => (
  <Select
    label={t("Kind", "类别")}
    name="folder"
    options={[
      ["kb/faq", t("FAQ: approved questions and answers", "常见问题：已审定的问答")],
      ["kb/facts", t("Facts that customers may be told", "事实：可以告知客户的信息")],
      ["kb/rules", t("Internal rules", "内部规则")],
      ["kb/cases", t("Internal cases", "内部案例")],
    ]}
  />
);

function create() {
  ask(t("New file", "新建文件"), {
    submit: t("Continue", "继续"),
    children: (
      <>
        <FolderField />
        <Input
          label={t("File name", "文件名")}
          hint={t("Such as delivery.md", "例如 delivery.md")}
          name="name"
          required
        />
      </>
    ),
    onSubmit: (value) => go(placeOfFile(`${value("folder")}/${value("name").replace(/^[^.]*$/, "$&.md")}`)),
  });
}

async function send(file: File, path: string, reload: () => unknown, replace = false) {
  try {
    await call(api.POST("/files/upload", { params: { query: { path, replace } }, ...fileBody(file) }));
    toast(t("Uploaded and in service", "已上传并启用"));
    reload();
  } catch (error) {
    if (!needs(error, "replace")) throw error;
    confirmDanger(
      t("Replace the file?", "替换文件？"),
      t(`${path} exists already.`, `${path} 已存在。`),
      t("Replace", "替换"),
      () => send(file, path, reload, true),
    );
  }
}

function upload(reload: () => unknown) {
  ask(t("Upload a file", "上传文件"), {
    submit: t("Upload", "上传"),
    children: (
      <>
        <FolderField />
        <Input
          label={t("File", "文件")}
          hint={t(
            "Markdown; for an FAQ also CSV or xlsx with the columns id, question and answer.",
            "Markdown；常见问题也可用含 id、question、answer 三列的 CSV 或 xlsx。",
          )}
          name="file"
          type="file"
          accept=".md,.markdown,.txt,.csv,.tsv,.xlsx"
          required
        />
      </>
    ),
    onSubmit(value, form) {
      const file = new FormData(form).get("file") as File;
      return send(file, `${value("folder")}/${file.name}`, reload);
    },
  });
}

function remove(path: string, reload: () => unknown) {
  confirmDanger(
    t(`Delete ${path}?`, `删除 ${path}？`),
    t("Its entries leave service at once.", "其中的条目将立即停用。"),
    t("Delete", "删除"),
    () => call(api.DELETE("/files/content", { params: { query: { path } } })).then(reload),
  );
}

function FileList() {
  const files = useResource((client) => call(client.GET("/files")));
  const empty = (
    <Empty icon={FolderOpen} title={t("No files yet", "还没有文件")}>
      {t("Begin with a table of the questions that customers ask most.", "先从客户最常问的问题表开始。")}
    </Empty>
  );
  return (
    <>
      {isAdmin.value && (
        <div class="row">
          <Button icon={Upload} onClick={() => upload(files.reload)}>
            {t("Upload a file", "上传文件")}
          </Button>
          <Button icon={Plus} onClick={create}>
            {t("New file", "新建文件")}
          </Button>
        </div>
      )}
      <Loaded from={files}>
        {({ items }) => (
          <Items of={items.filter(({ path }) => path.startsWith("kb/"))} empty={empty}>
            {({ path, size }) => (
              <Item
                key={path}
                title={path}
                hint={`${(size / 1000).toFixed(1)} KB`}
                actions={
                  <>
                    {isAdmin.value && (
                      <Button onClick={() => remove(path, files.reload)}>{t("Delete", "删除")}</Button>
                    )}
                    <FileLink path={path} />
                  </>
                }
              />
            )}
          </Items>
        )}
      </Loaded>
    </>
  );
}

export function Files() {
  const { query } = route.value;
  const path = query.get("path");
  if (!path) return <FileList />;
  return <FileEditor key={path} path={path} title={path} line={Number(query.get("line"))} />;
}
