// A provider for a bot that keeps its own sessions behind an HTTP endpoint. Change the field names to your bot's.
//   BOT_URL=http://localhost:3000/chat olympiq eval --provider examples/http-bot.mjs --dataset examples/support/faq.csv

export default {
  name: "support-bot",
  stateful: true,
  capacity: 4,
  async complete({ messages, session }, signal) {
    if (!process.env.BOT_URL) throw new Error("BOT_URL is not set");
    const response = await fetch(process.env.BOT_URL, {
      method: "POST",
      headers: { "content-type": "application/json" },
      // The bot remembers the earlier turns, so it is sent only the last.
      body: JSON.stringify({ session_id: session, message: messages.at(-1).content }),
      signal,
    }).catch((error) => {
      throw Object.assign(error, { retryable: true });
    });
    if (!response.ok)
      throw Object.assign(new Error(`The bot answered ${response.status}`), { status: response.status });
    const { reply, actions } = await response.json();
    return { text: reply, toolCalls: actions };
  },
};
