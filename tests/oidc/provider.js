// node provider.js PORT REDIRECT_URI ACCOUNTS_FILE: the oidc-provider package, with its own sign-in pages.
import { readFileSync } from "node:fs";

import Provider from "oidc-provider";

const [port, redirectUri, accountsFile] = process.argv.slice(2);
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "countersign", client_secret: "s3cret+/=", redirect_uris: [redirectUri] }],
  claims: { profile: ["preferred_username", "groups"] },
  pkce: { required: () => true },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, ...JSON.parse(readFileSync(accountsFile, "utf8"))[sub] }),
  }),
});
provider.listen(Number(port), "127.0.0.1", () => console.log("listening"));
