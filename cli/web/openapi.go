package web

// This file makes the OpenAPI 3.1 document from the table of routes.

import (
	"context"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
)

// An object is a part of the document other than a schema.
type object = map[string]any

// openAPI answers GET /api/openapi.json.
func (h *handler) openAPI(context.Context, struct{}) (object, error) { return h.document() }

func (h *handler) newDocument() (object, error) {
	paths := map[string]object{}
	for _, r := range h.routes() {
		described, err := r.operation(h.options.Token != "")
		if err != nil {
			return nil, err
		}
		if paths[r.path] == nil {
			paths[r.path] = object{}
		}
		paths[r.path][strings.ToLower(r.method)] = described
	}
	failure, err := answerSchema(field.Form{Like: reflect.TypeFor[refusal]()})
	return object{
		"openapi": "3.1.0",
		"info": object{
			"title": "boggledb", "version": "3",
			"description": "Solves, generates and records word-game boards. Answers only gain fields.",
		},
		// The address is relative to the document's, so it holds wherever the handler is mounted.
		"servers": []object{{"url": ".."}},
		"paths":   paths,
		"components": object{
			"schemas":         object{"Error": failure},
			"securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
		},
	}, err
}

func (r route) operation(hasToken bool) (object, error) {
	answer, err := answerSchema(r.endpoint.answer)
	if err != nil {
		return nil, err
	}
	request, err := schemaOf(r.endpoint.request)
	if err != nil {
		return nil, err
	}
	failure := &jsonschema.Schema{Ref: "#/components/schemas/Error"}
	operation := object{
		"operationId": r.name, "summary": r.summary,
		"responses": object{
			"200":     object{"description": "The answer.", "content": asJSON(answer)},
			"default": object{"description": "The cause of a failure.", "content": asJSON(failure)},
		},
	}
	if hasToken && !r.forGuests {
		operation["security"] = []object{{"token": []string{}}}
	}

	parameters := []object{}
	for _, p := range parametersOf(r.endpoint.request) {
		if !p.inPath && r.method == http.MethodPost {
			operation["requestBody"] = object{"required": true, "content": asJSON(request)}
			continue
		}
		schema, err := schemaOf(p.Type)
		if err != nil {
			return nil, err
		}
		place := "query"
		if p.inPath {
			place = "path"
		}
		parameters = append(parameters, object{
			"name": p.name, "in": place, "required": !p.optional,
			"description": p.Tag.Get("jsonschema"), "schema": neverNull(schema),
		})
	}
	operation["parameters"] = parameters
	return operation, nil
}

func asJSON(schema *jsonschema.Schema) object {
	return object{"application/json": object{"schema": schema}}
}

// schemaOf describes a Go type as encoding/json reads and writes it.
func schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	text := &jsonschema.Schema{Type: "string"}
	return jsonschema.ForType(t, &jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{
			reflect.TypeFor[time.Time]():        {Type: "string", Format: "date-time"},
			reflect.TypeFor[db.Order]():         text,
			reflect.TypeFor[importer.Size]():    text,
			reflect.TypeFor[solver.QSpelling](): text,
		},
	})
}

// answerSchema leaves objects open, so that a client still works once they have gained fields.
func answerSchema(form field.Form) (schema *jsonschema.Schema, err error) {
	switch {
	case form.Members != nil:
		schema = &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
		for _, member := range form.Members {
			schema.PropertyOrder = append(schema.PropertyOrder, member.Name)
			schema.Properties[member.Name], err = answerSchema(member)
			if err != nil {
				return nil, err
			}
			if !member.Optional {
				schema.Required = append(schema.Required, member.Name)
			}
		}
		if form.IsList {
			schema = &jsonschema.Schema{Type: "array", Items: schema}
		}
	case form.Like != nil:
		schema, err = schemaOf(form.Like)
		if err != nil {
			return nil, err
		}
		asAnswer(schema)
	default:
		return &jsonschema.Schema{}, nil
	}
	if form.Nullable && schema.Type != "" {
		schema.Types, schema.Type = []string{schema.Type, "null"}, ""
	}
	return schema, nil
}

// asAnswer opens a Go type's objects, and says that its lists are never null, as no answer's are.
func asAnswer(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if slices.Contains(schema.Types, "array") {
		neverNull(schema)
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = nil
	}
	asAnswer(schema.Items)
	asAnswer(schema.AdditionalProperties)
	for _, property := range schema.Properties {
		asAnswer(property)
	}
}

func neverNull(schema *jsonschema.Schema) *jsonschema.Schema {
	for _, kind := range schema.Types {
		if kind != "null" {
			schema.Type = kind
		}
	}
	schema.Types = nil
	return schema
}
