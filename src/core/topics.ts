/** Begins the name of a question's field that results are only broken down by. No prompt or interval uses it. */
export const TOPIC_FIELD = "topic:";
