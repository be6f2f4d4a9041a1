// The reference peer: Express and whatsapp-api-js, with one durable insert per webhook.
import Database from "better-sqlite3";
import express from "express";
import { WhatsAppAPI } from "whatsapp-api-js/middleware/express";

const [port, file, appSecret] = process.argv.slice(2);

const database = new Database(file);
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.exec("CREATE TABLE messages (id TEXT PRIMARY KEY, sender TEXT, body TEXT)");
const insert = database.prepare("INSERT OR IGNORE INTO messages VALUES (?, ?, ?)");

const whatsapp = new WhatsAppAPI({ token: "unused", appSecret, v: "v26.0" });
whatsapp.on.message = ({ from, message }) => {
  insert.run(message.id, from, JSON.stringify(message));
};

express()
  .post("/webhooks/shop", express.text({ type: "*/*" }), async (request, response) => {
    response.sendStatus(await whatsapp.handle_post(request));
  })
  .listen(Number(port), "127.0.0.1", () => console.log("ready"));
