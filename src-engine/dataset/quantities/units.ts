/** The units that can be converted into one another, and currencies. */

export interface Unit {
  name: string;
  /** Units of one measure convert. A currency, or a unit that is not listed here, is a measure by itself. */
  measure: string;
  size: number;
}

/** Left out, since they mean different things in different places: ton, gallon, nm, and degrees. */
const MEASURES: Record<string, [name: string, size: number, spellings?: string][]> = {
  length: [
    ['mm', 0.001, 'millimetre,millimeter'],
    ['cm', 0.01, 'centimetre,centimeter'],
    ['m', 1, 'metre,meter'],
    ['km', 1000, 'kilometre,kilometer'],
    ['in', 0.0254, `inch,inches,",″,”,''`],
    ['ft', 0.3048, `foot,feet,',′,’`],
    ['yd', 0.9144, 'yard'],
    ['mi', 1609.344, 'mile'],
  ],
  area: [
    ['sq m', 1, 'm^2,m²,m2,sqm,square metre,square meter'],
    ['ha', 1e4, 'hectare'],
    ['sq km', 1e6, 'km^2,km²,km2,square kilometre,square kilometer'],
    ['sq ft', 0.09290304, 'ft^2,ft²,sqft,square foot,square feet'],
    ['acres', 4046.8564224, 'acre'],
    ['sq mi', 2589988.110336, 'mi^2,mi²,square mile'],
  ],
  volume: [
    ['ml', 0.001, 'millilitre,milliliter,cc,cm^3,cm³'],
    ['cl', 0.01],
    ['l', 1, 'L,litre,liter'],
    ['cu m', 1000, 'm^3,m³,cubic metre,cubic meter'],
  ],
  mass: [
    ['mg', 0.001, 'milligram'],
    ['g', 1, 'gram,gramme'],
    ['kg', 1000, 'kilogram,kilo'],
    ['tonnes', 1e6, 'tonne,t,metric ton'],
    ['oz', 28.349523125, 'ounce'],
    ['lb', 453.59237, 'pound'],
  ],
  time: [
    ['ms', 0.001, 'millisecond'],
    ['seconds', 1, 's,sec,second'],
    ['minutes', 60, 'min,minute'],
    ['hours', 3600, 'h,hr,hour'],
    ['days', 86400, 'day'],
    ['weeks', 604800, 'week,wk'],
  ],
  calendar: [
    ['months', 1, 'month,mo'],
    ['years', 12, 'year,yr'],
  ],
  storage: [
    ['bytes', 1, 'byte'],
    ['KB', 2 ** 10, 'kilobyte,KiB'],
    ['MB', 2 ** 20, 'megabyte,MiB'],
    ['GB', 2 ** 30, 'gigabyte,GiB'],
    ['TB', 2 ** 40, 'terabyte,TiB'],
  ],
  pixels: [
    ['pixels', 1, 'pixel,px'],
    ['kilopixels', 1e3, 'kilopixel'],
    ['megapixels', 1e6, 'megapixel,MP'],
  ],
  frequency: [
    ['Hz', 1],
    ['kHz', 1e3],
    ['MHz', 1e6],
    ['GHz', 1e9],
  ],
  power: [
    ['W', 1, 'watt'],
    ['kW', 1e3, 'kilowatt'],
    ['MW', 1e6, 'megawatt'],
    ['GW', 1e9, 'gigawatt'],
  ],
  energy: [
    ['Wh', 1],
    ['kWh', 1e3],
    ['MWh', 1e6],
    ['GWh', 1e9],
    ['TWh', 1e12],
  ],
  speed: [
    ['km/h', 1, 'kph,kmh'],
    ['mph', 1.609344],
    ['m/s', 3.6],
    ['knots', 1.852, 'knot'],
  ],
  '%': [['%', 1, 'percent,per cent']],
};

const SPELLED = new Map(
  Object.entries(MEASURES).flatMap(([measure, units]) =>
    units.flatMap(([name, size, spellings]) => {
      const unit: Unit = { name, measure, size };
      return [name, ...(spellings?.split(',') ?? [])].map((spelling) => [spelling, unit] as const);
    }),
  ),
);
const ANY_CASE = new Map([...SPELLED].flatMap(([text, unit]) => (text.length > 1 ? [[text.toLowerCase(), unit]] : [])));
/** In these, the case of a letter tells bits from bytes, or milli from mega. */
const CASED = /^(?:[KMGT]b|mWh?|mHz|M[mgls])$/;

export const NO_UNIT: Unit = { name: '', measure: '', size: 1 };

export function knownUnit(written: string): Unit | undefined {
  const text = written.replaceAll('.', '').trim();
  if (CASED.test(text)) return undefined;
  const lower = text.toLowerCase();
  return SPELLED.get(text) ?? ANY_CASE.get(lower) ?? ANY_CASE.get(lower.replace(/s$/, ''));
}

export function unitsOf(measure: string): Unit[] {
  return (Object.hasOwn(MEASURES, measure) ? (MEASURES[measure] ?? []) : []).flatMap(
    ([name]) => SPELLED.get(name) ?? [],
  );
}

/** A bare `$` stays apart from `US$`: a site that has both may mean two currencies. */
const SAME_CURRENCY = new Map(Object.entries({ USD: 'US$', EUR: '€', GBP: '£', INR: '₹', PLN: 'zł', CZK: 'Kč' }));

export function currencyName(written: string): string {
  return SAME_CURRENCY.get(written) ?? written.replace('.', '');
}
