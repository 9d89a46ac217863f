export { type CountryPlaces, placesOfCountry } from './country-places.ts';
export { findCity, placeLabel } from './find-places.ts';
export { type Gazetteer, loadGazetteer } from './gazetteer.ts';
export { readAreas, type Spot } from './named-areas.ts';
export { addPlaceRoutes } from './routes.ts';
