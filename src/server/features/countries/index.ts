export { lookUpCountry } from './look-up.ts';
export { addCountryRoutes } from './routes.ts';
