export { knownCountry, lookUpCountry } from './look-up.ts';
export { addCountryRoutes } from './routes.ts';
