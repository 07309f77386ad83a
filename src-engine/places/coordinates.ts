/** Latitudes and longitudes as pages write them: `12.5, -69.97`, `12 30 N, 69 58 W`, `12°30′N 69°58′W`. */

export type Point = [longitude: number, latitude: number];

const NUMBER = String.raw`\d{1,3}(?:\.\d+)?`;
const ANGLE = String.raw`(${NUMBER})(?:[°º ]+(${NUMBER})(?:['′’ ]+(${NUMBER}))?)?[°º'′’"″” ]*`;
const WITH_SIDES = new RegExp(String.raw`^${ANGLE}([NS])[,;/ ]*${ANGLE}([EW])(?![a-z])`, 'i');
const ONE_SIDE = new RegExp(String.raw`^${ANGLE}([NSEW])$`, 'i');
const SIGNED = /^\(?([-−+]?\d{1,2}\.\d+)°?\s*[,; ]\s*([-−+]?\d{1,3}\.\d+)°?\)?$/;

function degrees([whole = '', minutes = '0', seconds = '0', side = '']: (string | undefined)[]): number {
  if (Number(minutes) >= 60 || Number(seconds) >= 60) return NaN;
  return (/[sw]/i.test(side) ? -1 : 1) * (Number(whole) + Number(minutes) / 60 + Number(seconds) / 3600);
}

const signed = (text = ''): number => Number(text.replace('−', '-'));

function onEarth(longitude: number, latitude: number): Point | undefined {
  return Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90 ? [longitude, latitude] : undefined;
}

/** The latitude comes first. */
export function readPoint(text: string): Point | undefined {
  const sided = WITH_SIDES.exec(text);
  if (sided) return onEarth(degrees(sided.slice(5, 9)), degrees(sided.slice(1, 5)));
  const plain = SIGNED.exec(text);
  return plain ? onEarth(signed(plain[2]), signed(plain[1])) : undefined;
}

/** From two cells. */
export function pointOf(latitude: string | number, longitude: string | number): Point | undefined {
  const angle = (value: string | number, sides: RegExp): number => {
    if (typeof value === 'number') return value;
    const sided = ONE_SIDE.exec(value);
    return sided ? (sides.test(value) ? degrees(sided.slice(1)) : NaN) : signed(value.replace('°', ''));
  };
  return onEarth(angle(longitude, /[ew]$/i), angle(latitude, /[ns]$/i));
}
