/** Hours east of UTC. An abbreviation with several meanings has RFC 822's, else the commonest in feeds. */
const ZONES_BY_HOURS: readonly [number, string][] = [
  [-10, 'hst'],
  [-9, 'akst'],
  [-8, 'pst akdt'],
  [-7, 'mst pdt'],
  [-6, 'cst mdt'],
  [-5, 'est cdt cot pet'],
  [-4, 'edt ast clt'],
  [-3.5, 'nst'],
  [-3, 'adt art brt clst'],
  [-2.5, 'ndt'],
  [-2, 'brst'],
  [0, 'z ut utc gmt wet'],
  [1, 'bst cet met mez wat west'],
  [2, 'cest mest mesz eet cat sast'],
  [3, 'eest eat idt msk trt'],
  [3.5, 'irst'],
  [4, 'gst'],
  [5, 'pkt'],
  [5.5, 'ist'],
  [5.75, 'npt'],
  [7, 'ict wib'],
  [8, 'awst hkt myt pht sgt wita'],
  [9, 'jst kst wit'],
  [9.5, 'acst'],
  [10, 'aest'],
  [10.5, 'acdt'],
  [11, 'aedt'],
  [12, 'nzst'],
  [13, 'nzdt'],
];

const MINUTES_BY_NAME = new Map(
  ZONES_BY_HOURS.flatMap(([hours, names]) => names.split(' ').map((name) => [name, hours * 60] as const)),
);

const NUMERIC_OFFSET = /^(?:[a-z]{1,5} ?)?([+-])(\d{1,2}):?(\d{2})?(?: [a-z]+)?$/;

/** Minutes east of UTC for '', 'pst', '+05:30' or 'gmt+7'. Null for text that names no known zone. */
export function zoneOffset(zone: string): number | null {
  if (zone === '') return 0;
  const [, sign, hours, minutes = '0'] = NUMERIC_OFFSET.exec(zone) ?? [];
  if (sign === undefined) return MINUTES_BY_NAME.get(zone) ?? null;
  if (Number(hours) > 14 || Number(minutes) > 59) return null;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
