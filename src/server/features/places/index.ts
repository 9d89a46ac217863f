export { findCity, placeLabel } from './find-places.ts';
export { type Gazetteer, loadGazetteer } from './gazetteer.ts';
export { addPlaceRoutes } from './routes.ts';
