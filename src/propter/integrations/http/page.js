"use strict";

const PIXELS_PER_CHARACTER = 9;
const form = document.querySelector("form");
const [text, token, statusLine, result] = ["text", "token", "status", "result"].map((id) =>
  document.getElementById(id),
);
let pending = new AbortController();

function show(html, message, failed = false) {
  result.innerHTML = html; // the server has escaped the text in it
  statusLine.textContent = message;
  statusLine.className = failed ? "failed" : "";
}

async function draw(signal) {
  const width = Math.max(20, Math.floor(form.clientWidth / PIXELS_PER_CHARACTER));
  const headers = { "Content-Type": "application/json" };
  if (token.value) headers.Authorization = `Bearer ${token.value.trim()}`;
  const body = JSON.stringify({ text: text.value });
  const response = await fetch(`arcs?width=${width}`, { method: "POST", headers, body, signal });
  if (response.status === 401) {
    token.hidden = false;
    token.focus();
    return show("", token.value ? "That token is wrong." : "This server needs its token.", true);
  }
  if (!response.ok) return show("", (await response.json()).detail, true);
  show(await response.text(), "");
  if (!result.querySelector("i")) statusLine.textContent = "No causal links found.";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  pending.abort();
  pending = new AbortController();
  show("", "Reading…");
  draw(pending.signal).catch((error) => {
    if (error.name !== "AbortError") show("", `The request failed: ${error.message}`, true);
  });
});

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
