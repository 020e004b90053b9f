// Tells switching.py that this page is the one on the screen.

export default function ({ data, setTriggerValue }) {
  if (data.number) setTriggerValue("seen", data.number);
}
